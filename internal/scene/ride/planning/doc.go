// Package planning is what a therapist does with plans of rides: making them, giving them, and
// following each patient's progress.
package planning
