package travel

import (
	"math"
	"slices"
	"strings"
	"sync"

	"pedal/behaviour/footway"
	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/scenery/furniture"
	"pedal/world/town/scenery/site"
)

// Ways are the graphs of one town, and what they share with its crowd and its scenery. Each is built when first asked for, by any goroutine.
type Ways struct {
	Town      *town.Town
	Streets   *route.Streets
	Site      func() *site.Site
	Furniture func() *furniture.Layout
	CrowdWays func() *footway.Map
	graphs    map[route.Traveller]func() *Graph
}

// New indexes a town's streets.
func New(t *town.Town) *Ways {
	w := &Ways{Town: t, Streets: route.NewStreets(&t.Network, t.Grid), graphs: map[route.Traveller]func() *Graph{}}
	w.Site = sync.OnceValue(func() *site.Site { return site.New(t) })
	w.Furniture = sync.OnceValue(func() *furniture.Layout { return furniture.Arrange(w.Site()) })
	w.CrowdWays = sync.OnceValue(func() *footway.Map { return footway.New(w.Site(), w.Furniture()) })
	for _, traveller := range []route.Traveller{route.Walker, route.Cyclist, ""} {
		w.graphs[traveller] = sync.OnceValue(func() *Graph { return w.build(traveller) })
	}
	return w
}

// BeginCrowdWays starts on them, and returns at once. A fault in laying them is left for whoever asks for them.
func (w *Ways) BeginCrowdWays() {
	go func() {
		defer func() { _ = recover() }()
		w.CrowdWays()
	}()
}

// For is the graph of a traveller. With none, it is the middle of every street, open both ways.
func (w *Ways) For(traveller route.Traveller) *Graph { return w.graphs[traveller]() }

// Graph is the lines that one kind of traveller follows.
type Graph struct {
	*Ways
	As route.Traveller

	web         *footway.Map // a walker's
	nodes       []geom.Vec
	links       []link     // in pairs: one each way
	out         [][]linkID // by node
	near        spatial.Hash[linkID]
	main        []bool  // by node: it is in the largest part within which one can go anywhere
	corner      []int32 // by node; see findCorners
	roundabouts []roundabout
}

// Footways say where a body has room, and where the road is. Only a walker's graph has them.
func (g *Graph) Footways() *footway.Map { return g.web }

type (
	nodeID int32
	linkID int32
)

const none = -1

// back is the same line, the other way.
func (id linkID) back() linkID { return id ^ 1 }

// link is a straight line of a few metres, in one direction.
type link struct {
	to     nodeID
	way    int32 // into the town's Streets, or none
	length float32
	aside  float32 // metres to the left of the line at which one travels
	rate   float32 // what each metre costs; at least 1
	toll   float32 // metres, on top of that
	level  geom.Level
	busy   uint8 // of the road that it runs along or across; see busyness
	is     trait
}

// trait is a set of things that are true of a link.
type trait uint8

const (
	crossing trait = 1 << iota // it leads over a carriageway
	minor                      // it is never taken unless it is chosen
	steps
	gate
	pushing
	restricted = gate | pushing // taken only where nothing else leads
)

const linkGrid = spatial.Grid(16)

func (w *Ways) build(traveller route.Traveller) *Graph {
	d := &draft{Graph: &Graph{Ways: w, As: traveller}}
	if traveller == route.Walker {
		d.layPavements()
	} else {
		d.layLanes()
	}
	g := d.finish()
	g.tollCliffs()
	g.findMain()
	g.roundabouts = findRoundabouts(w.Site())
	g.findCorners()
	return g
}

func (g *Graph) tail(id linkID) nodeID { return g.links[id.back()].to }

func (g *Graph) segment(id linkID) geom.Segment {
	return geom.Segment{A: g.nodes[g.tail(id)], B: g.nodes[g.links[id].to]}
}

func (g *Graph) direction(id linkID) geom.Vec {
	line := g.segment(id)
	return line.B.Sub(line.A).Unit()
}

// after is the link that follows one, if only one does.
func (g *Graph) after(id linkID) (next linkID, plain bool) {
	out := g.out[g.links[id].to]
	if len(out) != 2 {
		return none, false
	}
	return out[0] + out[1] - id.back(), true
}

// around visits one direction of each link that may lie within reach of p, some more than once.
func (g *Graph) around(p geom.Vec, reach float64, visit func(linkID)) {
	for cell := range linkGrid.Around(p, reach) {
		for _, id := range g.near[cell] {
			visit(id)
		}
	}
}

// tollCliffs keeps routes from the spots where a map's heights do not meet, if there is another way.
func (g *Graph) tollCliffs() {
	for id := linkID(0); int(id) < len(g.links); id += 2 {
		line, level := g.segment(id), g.links[id].level
		parts := math.Ceil(float64(g.links[id].length))
		for k := range int(parts) {
			if g.isCliff(line.A.Lerp(line.B, float64(k)/parts).On(level), line.A.Lerp(line.B, float64(k+1)/parts).On(level)) {
				g.links[id].toll += cliffToll
				g.links[id.back()].toll += cliffToll
				break
			}
		}
	}
}

// isCliff reports whether two points, a stride apart at most, differ in height by more than steps would.
func (g *Graph) isCliff(a, b geom.Pos) bool {
	const steepest = 0.9 // metres
	return math.Abs(g.Town.Height(a)-g.Town.Height(b)) > steepest
}

// findMain takes the nodes that can both reach a seed and be reached from it, for the best of a few seeds.
func (g *Graph) findMain() {
	tried, most := make([]bool, len(g.nodes)), 0
	forward, backward := make([]nodeID, len(g.nodes)), make([]nodeID, len(g.nodes))
	g.main = make([]bool, len(g.nodes))
	for seed := range nodeID(len(g.nodes)) {
		if tried[seed] || 2*most > len(g.nodes) {
			continue
		}
		g.flood(seed, 0, forward, tried)
		part := slices.DeleteFunc(g.flood(seed, 1, backward, tried), func(n nodeID) bool { return forward[n] != seed+1 })
		for _, n := range part {
			tried[n] = true
		}
		if len(part) > most {
			most = len(part)
			clear(g.main)
			for _, n := range part {
				g.main[n] = true
			}
		}
	}
}

// flood lists the nodes that open links lead to from a seed, or with reverse 1 lead from, and marks them with seed+1.
func (g *Graph) flood(seed nodeID, reverse linkID, marks []nodeID, skipped []bool) []nodeID {
	found := []nodeID{seed}
	marks[seed] = seed + 1
	for i := 0; i < len(found); i++ {
		for _, id := range g.out[found[i]] {
			if to := g.links[id].to; marks[to] != seed+1 && !skipped[to] && g.links[id^reverse].is&restricted == 0 {
				marks[to], found = seed+1, append(found, to)
			}
		}
	}
	return found
}

// busyness ranks a street by its traffic, from 0 for none to speak of.
func busyness(street *town.Street) uint8 {
	class, _ := strings.CutSuffix(street.Class, "_link")
	return uint8(slices.Index([]string{"tertiary", "secondary", "primary", "trunk"}, class) + 1)
}

// IsMainRoad reports whether a street carries through traffic.
func IsMainRoad(street *town.Street) bool { return busyness(street) > 0 }
