// Package rowsum finds changed bits in the rows of an SQLite database, which SQLite itself does not.
//
// The table checksums holds, for each other table, the sum of its rows' CRC-32s. Triggers adjust it with each
// write, so a write never hides earlier damage. They are temporary, and so the file stays plain SQLite.
package rowsum
