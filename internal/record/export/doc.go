// Package export writes a cohort's sessions for research. It chooses who and what may leave, and
// delivers the files; each scene writes its own tables.
//
// What could tell who a patient is or where they live stays out unless it is asked for, and a patient
// without consent always does.
package export
