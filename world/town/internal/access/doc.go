// Package access reads from a map's tags where walkers and cyclists may go.
package access
