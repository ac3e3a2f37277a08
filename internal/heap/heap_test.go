package heap

import (
	"slices"
	"testing"
)

// The orders are those of the release, on which its routes and tables rest.
func TestTiesLeaveInAFixedOrder(t *testing.T) {
	type queue = Min[int, byte]
	for want, pop := range map[string]func(*queue) Entry[int, byte]{"dhlbiekfcjga": (*queue).Pop, "dhlbiefkajcg": (*queue).PopBottomUp} {
		var h queue
		for i, key := range []int{2, 1, 2, 0, 1, 1, 2, 0, 1, 2, 1, 0} {
			h.Push(key, 'a'+byte(i))
		}
		var keys []int
		var got []byte
		for len(h) > 0 {
			e := pop(&h)
			keys, got = append(keys, e.Key), append(got, e.Value)
		}
		if !slices.IsSorted(keys) || string(got) != want {
			t.Errorf("got keys %v and values %s, want %s", keys, got, want)
		}
	}
}
