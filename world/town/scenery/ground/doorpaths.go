package ground

import (
	"iter"
	"sync"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/world/town/scenery/site"
)

// In metres.
const (
	longestDoorPath = 22
	doorPathHalf    = 0.6
)

// LeadPathsTo gives each door a path through its front garden. doorsOf lists
// those of one of the town's Buildings, and is asked when they are first needed.
func (g *Ground) LeadPathsTo(doorsOf func(building int) []geom.Vec) {
	var boxes []geom.Box
	for i, b := range g.site.Buildings {
		if b.Part || g.site.Yard(i) >= site.WidestYard {
			continue
		}
		boxes = append(boxes, geom.BoxOf(b.Outline[0]...).Grow(longestDoorPath+doorPathHalf))
		g.doorPaths = append(g.doorPaths, sync.OnceValue(func() (paths []geom.Segment) {
			for _, door := range doorsOf(i) {
				if path, ok := g.pathFrom(door, b.Outline[0]); ok {
					paths = append(paths, path)
				}
			}
			return paths
		}))
	}
	g.byDoorPath = site.NewIndex(g.site.Bounds, len(boxes), func(i int) geom.Box { return boxes[i] })
}

// doorPathsWithin visits the paths to doors that reach into box.
func (g *Ground) doorPathsWithin(box geom.Box) iter.Seq[geom.Segment] {
	return func(yield func(geom.Segment) bool) {
		if g.byDoorPath == nil {
			return
		}
		for i := range g.byDoorPath.Within(box) {
			for _, path := range g.doorPaths[i]() {
				if geom.BoxOf(path.A, path.B).Grow(doorPathHalf).Overlaps(box) && !yield(path) {
					return
				}
			}
		}
	}
}

// pathFrom runs square to a wall, from its door to the first street in the way.
func (g *Ground) pathFrom(door geom.Vec, walls geom.Ring) (geom.Segment, bool) {
	wall, _ := spatial.NearestEdge(door, walls)
	out := wall.A.Sub(wall.B).Unit().Left()
	for metres := 1.0; metres < longestDoorPath; metres++ {
		end := door.Add(out.Scale(metres))
		if g.site.OnStreet(end, -0.5) {
			return geom.Segment{A: door, B: end}, true
		}
		if g.site.Room(end, 0.1) == 0 {
			break
		}
	}
	return geom.Segment{}, false
}
