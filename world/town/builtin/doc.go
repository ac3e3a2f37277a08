// Package builtin is Millbrook, an invented town about 1 km across. It is
// written out as a map, and goes through the same importer as a real one.
package builtin
