// Package heap is the priority queue of our graph searches. Routes and stored
// tables depend on the order in which equal keys leave it.
package heap

import "cmp"

// Min is a binary heap with its least key at index 0. It allocates only to
// outgrow its capacity.
type Min[K cmp.Ordered, V any] []Entry[K, V]

// Entry is a value and its priority.
type Entry[K cmp.Ordered, V any] struct {
	Key   K
	Value V
}

// Push adds a value.
func (h *Min[K, V]) Push(key K, value V) {
	*h = append(*h, Entry[K, V]{})
	h.rise(len(*h)-1, Entry[K, V]{key, value})
}

func (h Min[K, V]) rise(slot int, entry Entry[K, V]) {
	for slot > 0 && entry.Key < h[(slot-1)>>1].Key {
		h[slot], slot = h[(slot-1)>>1], (slot-1)>>1
	}
	h[slot] = entry
}

// Pop removes the least entry. It breaks ties as container/heap does.
func (h *Min[K, V]) Pop() Entry[K, V] {
	heap, end := *h, len(*h)-1
	least, last, slot := heap[0], heap[end], 0
	for child := 1; child < end; child = 2*slot + 1 {
		if heap[child+1].Key < heap[child].Key {
			child++
		}
		if heap[child].Key >= last.Key {
			break
		}
		heap[slot], slot = heap[child], child
	}
	heap[slot], *h = last, heap[:end]
	return least
}

// PopBottomUp is Pop with no branch to mispredict on the way down. It breaks
// ties differently, so a search cannot change from one to the other.
func (h *Min[K, V]) PopBottomUp() Entry[K, V] {
	heap, end := *h, len(*h)-1
	least, last, slot := heap[0], heap[end], 0
	for child := 1; child < end; child = 2*slot + 1 {
		right := 0
		if heap[child+1].Key < heap[child].Key {
			right = 1
		}
		heap[slot], slot = heap[child+right], child+right
	}
	if slot < end {
		heap.rise(slot, last)
	}
	*h = heap[:end]
	return least
}
