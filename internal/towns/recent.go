package towns

import "sync"

// recent keeps the last result of a slow function, which must depend on its key alone.
// Goroutines that ask for one key share the work.
type recent[K comparable, V any] struct {
	mutex  sync.Mutex
	key    K
	result func() (V, error)
}

func (r *recent[K, V]) of(key K, work func() (V, error)) (V, error) {
	r.mutex.Lock()
	if r.result == nil || r.key != key {
		r.key, r.result = key, sync.OnceValues(work)
	}
	result := r.result
	r.mutex.Unlock()
	return result()
}

func (r *recent[K, V]) forget() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.key, r.result = *new(K), nil
}
