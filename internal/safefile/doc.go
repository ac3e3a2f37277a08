// Package safefile writes files whole or not at all, and lets processes take turns to change them.
package safefile
