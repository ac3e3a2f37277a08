// Package site answers what is where in a town: which streets, buildings and
// ground lie at or near a point. It is plain Go, and read-only once made.
package site
