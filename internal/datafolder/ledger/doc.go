// Package ledger keeps what no restore may undo: who was erased, and who withdrew consent.
//
// It is a file beside the records, so it outlives damage to them. It knows a patient only by a digest.
package ledger
