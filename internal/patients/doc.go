// Package patients is what a therapist does with patients, in whatever scenes they have been: their
// details, their history, notes, reports, exports and erasure.
package patients
