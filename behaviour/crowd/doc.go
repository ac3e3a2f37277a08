// Package crowd holds what people and cars share, whatever they are doing: the
// rider as they see them, what the rider can see of them, seats, and groups
// that follow a leader. It is plain Go, and allocates only when it is set up.
package crowd
