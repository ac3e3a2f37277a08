package search

// queue is a binary heap for graph searches. A vertex that finds a cheaper way
// is pushed again, and its older entries are skipped as they come up.
type queue []queued

type queued struct {
	key    int64
	vertex int32
}

func (q *queue) push(key int64, vertex int32) {
	*q = append(*q, queued{})
	q.rise(len(*q)-1, queued{key, vertex})
}

func (q *queue) pop() queued {
	heap, end := *q, len(*q)-1
	best, last := heap[0], heap[end]
	slot := 0
	for child := 1; child < end; child = 2*slot + 1 {
		child += oneIf(heap[child+1].key < heap[child].key)
		heap[slot], slot = heap[child], child
	}
	if slot < end {
		heap.rise(slot, last)
	}
	*q = heap[:end]
	return best
}

func (q queue) rise(slot int, entry queued) {
	for slot > 0 && entry.key < q[(slot-1)>>1].key {
		q[slot], slot = q[(slot-1)>>1], (slot-1)>>1
	}
	q[slot] = entry
}
