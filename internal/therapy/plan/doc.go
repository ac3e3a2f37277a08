// Package plan knows which ride comes next, and when.
//
// It keeps no state: progress is worked out each time from a protocol, the
// rides and the therapist's decisions, so voiding a ride opens its step again.
package plan
