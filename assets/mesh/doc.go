// Package mesh is the triangles that generators make and the renderer draws.
// It is plain Go, and knows nothing of what they stand for.
package mesh
