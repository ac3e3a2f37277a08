// Package near answers what lies near what: an index of boxes and segments,
// and sets that grow by joining.
package near
