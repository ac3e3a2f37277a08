// Package shelved packs a data folder's files into a backup, as one more table, and takes them out again.
package shelved
