package near

import (
	"iter"
	"math"

	"pedal/navigation/geom"
)

const bucketSize = 32 // metres

// Bucket names one square of the plane.
type Bucket struct{ X, Z int32 }

// BucketAt is the square that holds p.
func BucketAt(p geom.Vec) Bucket {
	return Bucket{int32(math.Floor(p.X / bucketSize)), int32(math.Floor(p.Z / bucketSize))}
}

func under(box geom.Box) iter.Seq[Bucket] {
	return func(yield func(Bucket) bool) {
		first, last := BucketAt(box.Min), BucketAt(box.Max)
		for z := first.Z; z <= last.Z; z++ {
			for x := first.X; x <= last.X; x++ {
				if !yield(Bucket{x, z}) {
					return
				}
			}
		}
	}
}

// Along yields, perhaps more than once, every bucket within margin of s.
func Along(s geom.Segment, margin float64) iter.Seq[Bucket] {
	return func(yield func(Bucket) bool) {
		steps := math.Floor(s.A.Dist(s.B)/(2*bucketSize)) + 1
		for i := 0.0; i < steps; i++ {
			for bucket := range under(geom.BoxOf(s.A.Lerp(s.B, i/steps), s.A.Lerp(s.B, (i+1)/steps)).Grow(margin)) {
				if !yield(bucket) {
					return
				}
			}
		}
	}
}

// Index finds numbered things by where they are. The zero Index is empty. It
// serves one goroutine.
type Index struct {
	buckets map[Bucket][]int32
	seenBy  []int32 // for each thing, the last query that found it
	query   int32
}

// AddBox files thing number id under a box.
func (x *Index) AddBox(id int, box geom.Box) { x.add(id, under(box)) }

// AddSegment files thing number id along s.
func (x *Index) AddSegment(id int, s geom.Segment) { x.add(id, Along(s, 0)) }

func (x *Index) add(id int, buckets iter.Seq[Bucket]) {
	if x.buckets == nil {
		x.buckets = map[Bucket][]int32{}
	}
	for len(x.seenBy) <= id {
		x.seenBy = append(x.seenBy, 0)
	}
	for bucket := range buckets {
		x.buckets[bucket] = append(x.buckets[bucket], int32(id))
	}
}

// InBox lists once each thing that may touch box.
func (x *Index) InBox(box geom.Box) []int { return x.find(under(box)) }

// Around lists once each thing that may lie within radius of p.
func (x *Index) Around(p geom.Vec, radius float64) []int { return x.InBox(geom.BoxOf(p).Grow(radius)) }

// Beside lists once each thing that may lie within margin of s.
func (x *Index) Beside(s geom.Segment, margin float64) []int { return x.find(Along(s, margin)) }

func (x *Index) find(buckets iter.Seq[Bucket]) []int {
	x.query++
	found := make([]int, 0, 32)
	for bucket := range buckets {
		for _, id := range x.buckets[bucket] {
			if x.seenBy[id] != x.query {
				x.seenBy[id] = x.query
				found = append(found, int(id))
			}
		}
	}
	return found
}

// Sets is a disjoint-set forest over the numbers below its length.
type Sets []int32

// NewSets puts each number below n in a set of its own.
func NewSets(n int) Sets {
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
