// Package datafolder looks after a data folder's files: where they are, who may read them, their locks,
// the audit log, and the hidden folders in which copies are written. It never opens the records.
package datafolder
