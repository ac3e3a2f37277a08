// Package disjoint holds sets that grow by joining.
package disjoint

// Sets is a disjoint-set forest over the numbers below its length.
type Sets []int32

// New puts each number below n in a set of its own.
func New(n int) Sets {
	sets := make(Sets, n)
	for i := range sets {
		sets[i] = int32(i)
	}
	return sets
}

// Of names the set that holds i, by its lowest member.
func (s Sets) Of(i int) int {
	for int(s[i]) != i {
		s[i] = s[s[i]]
		i = int(s[i])
	}
	return i
}

// Join makes one set of those that hold i and j.
func (s Sets) Join(i, j int) {
	i, j = s.Of(i), s.Of(j)
	s[max(i, j)] = int32(min(i, j))
}
