// Package travel holds the lines that a patient really follows through a town: pavements, paths and
// crossings for a walker, and their own side of the road for a cyclist. It plans routes along them,
// and steers a body that only chooses among them.
//
// It is plain Go. A Graph is read-only once built; a Search or a Steering serves one goroutine.
package travel
