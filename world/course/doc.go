// Package course makes obstacle courses for steering: a winding lane, with
// planters that stand ever closer to the one easy line through them.
package course
