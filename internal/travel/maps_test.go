package travel

import (
	"math"
	"slices"
	"testing"

	"pedal/internal/heap"
	"pedal/internal/testenv/sketch"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/osm"
)

// rawMap is every way of a map that may be walked out of doors, read apart from the importer.
type rawMap struct {
	at    map[int64]geom.Vec
	next  map[int64][]int64
	lines [][2]int64 // those at ground level
}

func newRawMap(m *osm.Map, projection town.Projection) rawMap {
	raw := rawMap{at: map[int64]geom.Vec{}, next: map[int64][]int64{}}
	for _, node := range m.Nodes {
		raw.at[node.ID] = projection.Local(town.LatLon{Lat: node.Lat, Lon: node.Lon})
	}
	for _, way := range m.Ways {
		tags := way.Tags
		closed := tags.Is("foot", "no", "private") || tags.Is("access", "no", "private") && !tags.Has("foot") || tags.Is("motorroad", "yes")
		if !tags.Has("highway") || closed || tags.Has("indoor") || tags.Is("highway", "motorway", "motorway_link", "construction", "proposed", "raceway") {
			continue
		}
		for i := 1; i < len(way.Nodes); i++ {
			a, b := way.Nodes[i-1], way.Nodes[i]
			_, hasA := raw.at[a]
			if _, hasB := raw.at[b]; !hasA || !hasB {
				continue
			}
			raw.next[a], raw.next[b] = append(raw.next[a], b), append(raw.next[b], a)
			if !tags.Has("tunnel") || tags.Is("tunnel", "building_passage") {
				raw.lines = append(raw.lines, [2]int64{a, b})
			}
		}
	}
	return raw
}

func (raw rawMap) nearest(p geom.Vec) (best [2]int64, on geom.Vec) {
	least := math.Inf(1)
	for _, line := range raw.lines {
		if foot, _ := (geom.Segment{A: raw.at[line[0]], B: raw.at[line[1]]}).Nearest(p); foot.Dist(p) < least {
			best, on, least = line, foot, foot.Dist(p)
		}
	}
	return best, on
}

// walk is the metres of the shortest walk between two points, or +Inf.
func (raw rawMap) walk(from, to geom.Vec) float64 {
	first, start := raw.nearest(from)
	last, end := raw.nearest(to)
	var open heap.Min[float64, int64]
	for _, node := range first {
		open.Push(start.Dist(raw.at[node]), node)
	}
	best, seen := math.Inf(1), map[int64]bool{}
	for len(open) > 0 {
		here := open.Pop()
		if seen[here.Value] || here.Key > best {
			continue
		}
		seen[here.Value] = true
		if slices.Contains(last[:], here.Value) {
			best = min(best, here.Key+end.Dist(raw.at[here.Value]))
		}
		for _, next := range raw.next[here.Value] {
			open.Push(here.Key+raw.at[next].Dist(raw.at[here.Value]), next)
		}
	}
	return best
}

// needlesslyOnRoad is the metres of a walk that are on a carriageway which has a pavement, and do not cross it.
func needlesslyOnRoad(g *Graph, r *route.Route) (metres float64) {
	const kerbside, narrowest = 0.4, 1 // metres
	for i, p := range r.Points[:len(r.Points)-1] {
		road := g.roadAt(p.Pos)
		if road != nil && !crosses(r, p.Along) && road.Dist(p.Vec) < road.Street.Width/2-kerbside && max(road.Street.Pavement[0], road.Street.Pavement[1]) >= narrowest {
			metres += r.Points[i+1].Along - p.Along
		}
	}
	return metres
}

func TestWalksAreShortAndKeepOffTheRoadOnEveryMap(t *testing.T) {
	sketch.EachMap(t, func(t *testing.T, m *osm.Map, in sketch.Town) {
		graph, raw := New(in.Town).For(route.Walker), newRawMap(m, in.Projection)
		search, pairs := graph.NewSearch(), in.Pairs(100, 1)
		short, metres, onRoad := 0, 0.0, 0.0
		for _, pair := range pairs {
			r, err := search.Plan(Request{Stops: []Stop{{Place: pair[0]}, {Place: pair[1], Own: true}}})
			if err != nil {
				t.Errorf("%q to %q: %v", pair[0].Name, pair[1].Name, err)
				continue
			}
			shortest := raw.walk(pair[0].Access.Vec, pair[1].Access.Vec)
			if r.Length() <= 1.3*shortest {
				short++
			}
			metres, onRoad = metres+r.Length(), onRoad+needlesslyOnRoad(graph, r)
		}
		t.Logf("%d of %d walks are within 1.3 times the shortest; %.2f%% of their length is on a road that has a pavement", short, len(pairs), 100*onRoad/metres)
		if short*10 < len(pairs)*9 || onRoad > metres/100 {
			t.Error("the targets are 90% and 1%")
		}
	})
}
