// Package plain rewrites the program's errors for a therapist, who has no
// terminal and should see no path, SQL, TOML or name of a setting. It works on
// text, since many errors come from a child process.
package plain
