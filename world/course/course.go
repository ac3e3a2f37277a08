package course

import (
	"context"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/importer"
	"pedal/world/town/osm"
)

// Options choose a course.
type Options struct {
	Seed   uint64
	Length float64 // metres
}

// Course is a town of one lane, whose grid has the planters in it.
type Course struct {
	*town.Town
	Ways *route.Streets
	// Middle runs down the middle of the lane, and Easy weaves between the planters.
	Middle, Easy *route.Route

	planters []planter
}

type planter struct {
	at     geom.Vec
	radius float64
}

const (
	// Metres from the easy line to a planter, and between planters, at the start and at the end.
	firstRoom, lastRoom = 1.4, 0.9
	firstGap, lastGap   = 9.0, 3.5
	runIn               = 15 // metres with none
)

// New makes a course.
func New(ctx context.Context, o Options) (*Course, error) {
	random := rand.New(rand.NewPCG(o.Seed, 0x636f75727365))
	between := func(low, high float64) float64 { return low + random.Float64()*(high-low) }
	wave := func(size, shortest, longest float64) func(float64) float64 {
		length, phase := between(shortest, longest), between(0, 2*math.Pi)
		return func(along float64) float64 { return size * math.Sin(2*math.Pi*along/length+phase) }
	}
	width := 6 + random.IntN(4)
	c := &Course{}
	if err := c.lay(ctx, o.Length, width, wave(between(2, 10), 130, 220)); err != nil {
		return nil, err
	}

	weave := wave(float64(width)/2-2.2, 50, 80)
	beside := func(along, left float64) geom.Vec {
		return c.Middle.At(along).Add(geom.Forward(c.Middle.Heading(along-2, along+2)).Left().Scale(left))
	}
	c.Easy = &route.Route{Checkpoints: c.Middle.Checkpoints[len(c.Middle.Checkpoints)-1:]}
	for i, point := range c.Middle.Points {
		point.Vec, point.Left, point.Right = beside(point.Along, weave(point.Along)), float64(width), float64(width)
		if i > 0 {
			point.Along = c.Easy.End().Along + point.Dist(c.Easy.End().Vec)
		}
		c.Easy.Points = append(c.Easy.Points, point)
	}
	c.Easy.Shortest = c.Easy.Length()

	for along := float64(runIn); along < c.Middle.Length()-runIn; {
		hardness, radius := along/c.Middle.Length(), between(0.4, 1)
		aside := radius + firstRoom + hardness*(lastRoom-firstRoom) + between(0, 0.4)
		p := planter{beside(along, weave(along)+math.Copysign(aside, between(-1, 1))), radius}
		c.planters = append(c.planters, p)
		c.Grid.PaintSegment(geom.Segment{A: p.at, B: p.at}, radius, 0, false)
		along += (firstGap + hardness*(lastGap-firstGap)) * between(0.5, 1.5)
	}
	return c, nil
}

// lay imports a lane that runs north, and winds to the east by swing.
func (c *Course) lay(ctx context.Context, length float64, width int, swing func(float64) float64) (err error) {
	const step, verge = 5, 40 // metres
	var earth town.Projection
	m := &osm.Map{}
	node := func(at geom.Vec) int64 {
		place := earth.LatLon(at)
		m.Nodes = append(m.Nodes, osm.Node{ID: int64(len(m.Nodes) + 1), Lat: place.Lat, Lon: place.Lon})
		return int64(len(m.Nodes))
	}
	lane := osm.Way{ID: 1, Tags: osm.Tags{{Key: "highway", Value: "pedestrian"}, {Key: "surface", Value: "asphalt"}, {Key: "width", Value: strconv.Itoa(width)}}}
	for along := 0.0; along <= length; along += step {
		lane.Nodes = append(lane.Nodes, node(geom.V(swing(along), length/2-along)))
	}
	low, high := earth.LatLon(geom.V(-verge, length/2+verge)), earth.LatLon(geom.V(verge, -length/2-verge))
	m.Ways, m.Bounds = []osm.Way{lane}, []osm.Bounds{{South: low.Lat, West: low.Lon, North: high.Lat, East: high.Lon}}
	if c.Town, err = importer.Build(ctx, m, importer.Options{Name: "The obstacle course", Invented: true}); err != nil {
		return err
	}
	c.Ways = route.NewStreets(&c.Network, c.Grid)
	c.Middle, err = c.Ways.Plan(route.Request{From: geom.V(swing(step), length/2-step).On(0), To: geom.V(swing(length), -length/2).On(0)})
	return err
}

// Planters is what the town's own scenery lacks.
func (c *Course) Planters() mesh.Tile {
	const height, sides = 0.6, 16
	tub, shrub := mesh.Paint{Colour: mesh.RGB(0xc8683c)}, mesh.Paint{Colour: mesh.RGB(0x4c8c3f)}
	part := mesh.Part{Shadow: true}
	for _, p := range c.planters {
		foot, radius := spatial.Lift(p.at, 0), float32(p.radius)
		rim := foot.Add(mgl32.Vec3{0, height, 0})
		part.Cylinder(tub, foot, rim, 0.85*radius, radius, sides)
		part.Ellipsoid(shrub, rim, mgl32.Vec3{0.9 * radius, 0.45, 0.9 * radius}, sides)
	}
	return mesh.Tile{Parts: []mesh.Part{part}}
}
