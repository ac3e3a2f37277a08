package record

import "sync/atomic"

// ring passes values from one goroutine to one other, with no lock.
type ring[T any] struct {
	slots         []T
	pushed, taken atomic.Uint64
}

// push reports false when the ring is full.
func (r *ring[T]) push(value T) bool {
	pushed, size := r.pushed.Load(), uint64(len(r.slots))
	if pushed-r.taken.Load() == size {
		return false
	}
	r.slots[pushed%size] = value
	r.pushed.Store(pushed + 1)
	return true
}

// drain moves all that waits in the ring onto the end of values.
func (r *ring[T]) drain(values []T) []T {
	pushed, size := r.pushed.Load(), uint64(len(r.slots))
	for i := r.taken.Load(); i < pushed; i++ {
		values = append(values, r.slots[i%size])
	}
	r.taken.Store(pushed)
	return values
}
