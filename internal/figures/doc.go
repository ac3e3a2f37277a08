// Package figures keeps the characters and clips that a user has added, and lists the built-in clips.
package figures
