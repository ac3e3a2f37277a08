//go:build unix

package safefile

// makePrivate has nothing to do: a temporary file is made with mode 0600.
func makePrivate(string) {}
