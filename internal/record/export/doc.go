// Package export writes a cohort's rides for research: tidy CSV, BIDS and GPX.
//
// What could tell who a patient is or where they live stays out unless it is
// asked for, and a patient without consent always does.
package export
