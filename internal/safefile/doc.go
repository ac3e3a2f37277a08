// Package safefile writes files whole or not at all.
package safefile
