package corridor

import (
	"fmt"
	"math"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

// maxCorners limits the cell corners that lie on walls, on all levels together.
const maxCorners = 40_000_000

// Map is the corridor map of one grid, which must not change afterwards. Many
// Finders may read it at once, while no one changes its areas or obstacles.
type Map struct {
	grid     *grid.Grid
	origin   geom.Vec
	cellSize float64

	mesh
	triangles []triangle
	spans     [256][]span // by uint8(level), in reading order

	nodes     []node
	corridors []corridor
	gates     []side  // of all corridors, each in its direction
	branches  []int32 // corridors, by node
	links     []link

	obstacles []obstacle
	spare     []ObstacleID
}

// role is a triangle's part in the medial axis.
type role uint8

const (
	unknown  role = iota
	deadEnd       // ref is the side that leads out
	passage       // ref is the index in Map.gates of its way on
	junction      // ref is its node
)

type triangle struct {
	ref   int32
	role  role
	area  Area
	level geom.Level
}

// Build makes the corridor map of g. Its time and memory follow the length of
// the walls, and not the grid's area.
func Build(g *grid.Grid) (*Map, error) {
	shape := g.Shape()
	m := &Map{grid: g, origin: shape.Origin, cellSize: shape.CellSize}
	for level := range g.Levels() {
		spans := spansOf(g, level)
		corners, ok := wallCorners(spans, maxCorners-len(m.sites))
		if !ok {
			return nil, fmt.Errorf("the grid's walls are past the corridor map's limit of %d corners: use a smaller area or larger cells", maxCorners)
		}
		m.spans[uint8(level)] = spans
		m.addLevel(triangulate(corners, int32(shape.Width), int32(shape.Height)), level)
	}
	m.findLinks()
	m.traceAxis()
	return m, nil
}

func (m *Map) toCells(p geom.Pos) geom.Pos { return p.Sub(m.origin).Scale(1 / m.cellSize).On(p.Level) }
func (m *Map) toWorld(p geom.Pos) geom.Pos { return p.Scale(m.cellSize).Add(m.origin).On(p.Level) }

func (m *Map) open(p geom.Pos) bool { return m.grid.Open(cellOf(p)) }

func cellOf(p geom.Pos) grid.Cell { return grid.Cell{X: floor(p.X), Z: floor(p.Z), Level: p.Level} }

func floor(v float64) int32 { return int32(math.Floor(geom.Clamp(v, -2, 1<<30))) }

// Draw shows the part of the map in a box: the medial axis, lines from it to
// the nearest walls, and the obstacles.
func (m *Map) Draw(pen geom.Pen, near geom.Box) {
	const spokeEvery = 6 // gates
	box := geom.BoxOf(m.toCells(near.Min.On(0)).Vec, m.toCells(near.Max.On(0)).Vec)
	for i := range m.corridors {
		c := &m.corridors[i]
		if !c.bounds.Overlaps(box) {
			continue
		}
		for n, gate := range m.gatesOf(c) {
			level := m.triangles[gate.triangle()].level
			from, to := m.centre(gate.triangle()), m.centre(m.twin[gate].triangle())
			if !box.Overlaps(geom.BoxOf(from, to)) {
				continue
			}
			at := m.toWorld(from.On(level))
			pen.Line(at, m.toWorld(to.On(level)), geom.InkAxis)
			if n%spokeEvery == 0 {
				left, right := m.posts(gate)
				pen.Line(at, m.toWorld(left.foot(from).On(level)), geom.InkFaint)
				pen.Line(at, m.toWorld(right.foot(from).On(level)), geom.InkFaint)
			}
		}
	}
	for _, o := range m.obstacles {
		if o.radius > 0 && box.Grow(o.radius).Contains(o.Vec) {
			geom.Circle(pen, m.toWorld(o.Pos), o.radius*m.cellSize, geom.InkObstacle)
		}
	}
}
