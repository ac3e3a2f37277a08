package route

import (
	"math"

	"pedal/navigation/geom"
)

const bucketSize = 32 // metres

type bucket struct{ x, z int32 }

// buckets list what lies in each square of the ground.
type buckets map[bucket][]int32

func bucketOf(p geom.Vec) bucket {
	return bucket{int32(math.Floor(p.X / bucketSize)), int32(math.Floor(p.Z / bucketSize))}
}

func (b buckets) addBox(box geom.Box, id int32) {
	low, high := bucketOf(box.Min), bucketOf(box.Max)
	for z := low.z; z <= high.z; z++ {
		for x := low.x; x <= high.x; x++ {
			if list := b[bucket{x, z}]; len(list) == 0 || list[len(list)-1] != id {
				b[bucket{x, z}] = append(list, id)
			}
		}
	}
}

// addSegment goes piece by piece, so that a long diagonal does not fill its box.
func (b buckets) addSegment(s geom.Segment, id int32) {
	pieces := math.Floor(s.A.Dist(s.B)/bucketSize) + 1
	for i := 0.0; i < pieces; i++ {
		b.addBox(geom.BoxOf(s.A.Lerp(s.B, i/pieces), s.A.Lerp(s.B, (i+1)/pieces)), id)
	}
}
