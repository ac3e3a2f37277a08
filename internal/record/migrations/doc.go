// Package migrations defines the records' formats. It has a script for each, which makes it from the one before.
// New records go through them all. A script that has been released never changes.
package migrations
