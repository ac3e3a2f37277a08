package latest

import "sync"

// Value holds one T. Set and Get may wait for each other, for the length of a
// copy; the frame thread calls only Offer and Refresh, which pass instead.
type Value[T any] struct {
	mutex sync.Mutex
	value T
}

// Set replaces the value.
func (v *Value[T]) Set(value T) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.value = value
}

// Get returns the value.
func (v *Value[T]) Get() T {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.value
}

// Offer replaces the value, unless it is in use just now.
func (v *Value[T]) Offer(value *T) {
	if v.mutex.TryLock() {
		v.value = *value
		v.mutex.Unlock()
	}
}

// Refresh brings a copy up to date, unless the value is in use just now.
func (v *Value[T]) Refresh(copy *T) {
	if v.mutex.TryLock() {
		*copy = v.value
		v.mutex.Unlock()
	}
}
