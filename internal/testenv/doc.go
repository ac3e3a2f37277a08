// Package testenv finds the real data that tests use. The data is not ours to
// ship, so it lives beside the project and tests skip without it.
package testenv
