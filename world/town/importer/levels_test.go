package importer

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pedal/internal/spatial"
	"pedal/internal/testenv"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/osm"
)

func realTown(t *testing.T, path string) built {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	source, err := osm.Read(t.Context(), file, osm.Options{})
	if err != nil {
		t.Fatal(err)
	}
	made, err := Build(t.Context(), source, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return built{made, t}
}

// In metres.
const (
	stride   = 0.1
	mostJump = 0.12 // of height, in one stride or between two levels at a node
)

// checkJoins requires levels to be linked where their ways share a node, and nowhere else. It counts the joins at which the height jumps.
func (b built) checkJoins() (jumps int) {
	levels := make([][]geom.Level, len(b.Network.Nodes))
	var joins spatial.Index
	for _, e := range b.Network.Edges {
		for _, node := range [2]route.NodeID{e.From, e.To} {
			at := b.Network.Nodes[node].On(e.Level)
			if slices.Contains(levels[node], e.Level) {
				continue
			}
			for _, other := range levels[node] {
				joins.AddBox(int(node), geom.BoxOf(at.Vec))
				if !slices.Contains(b.Grid.Links(b.Grid.CellAt(at)), other) {
					b.t.Errorf("levels %d and %d are not linked at %v", e.Level, other, b.Projection.LatLon(at.Vec))
				}
				if math.Abs(b.Height(at)-b.Height(at.On(other))) > mostJump {
					jumps++
				}
			}
			levels[node] = append(levels[node], e.Level)
		}
	}
	const widest = 16 // metres from a street's node to the back of its pavement
	for cell, other := range b.Grid.AllLinks() {
		at := b.Grid.Centre(cell).Vec
		if !slices.ContainsFunc(joins.Around(at, widest), func(node int) bool {
			return slices.Contains(levels[node], cell.Level) && slices.Contains(levels[node], other) && b.Network.Nodes[node].Dist(at) < widest
		}) {
			b.t.Fatalf("levels %d and %d are linked at %v, where they share no node", cell.Level, other, b.Projection.LatLon(at))
		}
	}
	return jumps
}

// checkWays requires every edge to be open on its level, and not too steep. It counts those on which the height jumps.
func (b built) checkWays() (jumps int) {
	heights := map[route.NodeID]float64{}
	for _, s := range b.Streets {
		for i, height := range s.Heights {
			heights[s.Nodes[i]] = height
		}
	}
	for i, e := range b.Network.Edges {
		line, most := b.Network.Segment(route.EdgeID(i)), steepest
		length, rise := line.A.Dist(line.B), heights[e.To]-heights[e.From]
		if e.Limits&route.Steps != 0 {
			most = steepestSteps
		}
		if math.Abs(rise) > most*length+0.05 {
			b.t.Errorf("the way at %v climbs %.2f m in %.2f m", b.Projection.LatLon(line.A), rise, length)
		}
		jump, blocked := b.follow(line, e.Level)
		if blocked {
			b.t.Errorf("the way at %v is blocked on level %d", b.Projection.LatLon(line.A), e.Level)
		}
		if jump > mostJump {
			jumps++
		}
	}
	return jumps
}

// follow goes along a line, and gives the most that the height changes in one stride.
func (b built) follow(line geom.Segment, level geom.Level) (jump float64, blocked bool) {
	strides, before := math.Ceil(line.A.Dist(line.B)/stride), b.Height(line.A.On(level))
	for k := 0.0; k <= strides; k++ {
		at := line.A.Lerp(line.B, k/strides).On(level)
		height := b.Height(at)
		jump, blocked, before = max(jump, math.Abs(height-before)), blocked || !b.Grid.OpenAt(at), height
	}
	return jump, blocked
}

func TestEveryWayOfARealTownCanBeFollowedOnItsLevel(t *testing.T) {
	paths := append(testenv.Data(t, "tunnels/*.osm*"), testenv.Data(t, "hills/ad-*.osm*")...)
	if testenv.Long() {
		paths = append(testenv.Data(t, "*/*.osm*"), testenv.Data(t, "osm/*.json")...)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			b := realTown(t, path)
			// Two ramps that overlap on one level still disagree.
			jumps, edges := b.checkJoins()+b.checkWays(), len(b.Network.Edges)
			t.Logf("the height jumps at %d places in %d edges", jumps, edges)
			if jumps > edges/500 {
				t.Error("that is too many")
			}
		})
	}
}

func TestStepsLeaveTheRoadAndItsPavementLevel(t *testing.T) {
	s := newSketch()
	s.way(road, -20, -100, -20, 0, -20, 100)
	s.way("highway=primary", 0, -100, 0, 100)
	s.way("highway=steps", -20, 0, -9, 0)
	s.way("highway=footway bridge=yes layer=1", -9, 0, 40, 0)
	s.way("highway=footway", 40, 0, 100, 0)
	b := s.build(t)
	if jumps, over := b.checkJoins()+b.checkWays(), b.Height(geom.Vec{}.On(1)); jumps > 0 || over < overHead {
		t.Errorf("the height jumps %d times, and the bridge is %.1f m up", jumps, over)
	}
	for _, x := range []float64{-20, -16.1} {
		if height := b.Height(ground(x, 0)); math.Abs(height) > 0.05 {
			t.Errorf("the street is %.2f m up, %.1f m from its middle", height, x+20)
		}
	}
}

func TestARampUpAndARampDownMeetWithNoCliff(t *testing.T) {
	s := newSketch()
	s.way(road, -20, -100, -20, 100)
	s.way(road, 20, -100, 20, 100)
	s.way(road, -150, 0, -30, 0)
	s.way(road+" bridge=yes layer=1", -30, 0, 0, 0)
	s.way(road+" tunnel=yes layer=-1", 0, 0, 30, 0)
	s.way(road, 30, 0, 150, 0)
	b := s.build(t)
	over, under := b.Height(geom.V(-20, 0).On(1)), b.Height(geom.V(20, 0).On(-1))
	if jumps := b.checkJoins() + b.checkWays(); jumps > 0 || over < town.MinClearance || under > -town.MinClearance {
		t.Errorf("the height jumps %d times; the bridge is at %.1f m, and the tunnel at %.1f m", jumps, over, under)
	}
}

func TestAPavementClimbsWithItsRoad(t *testing.T) {
	s := newSketch()
	s.way(road, 0, -100, 0, 100)
	s.way(road, -150, 0, -70, 0, -20, 0)
	s.way(road+" bridge=yes layer=1", -20, 0, 20, 0)
	s.way(road, 20, 0, 150, 0)
	s.way("highway=footway footway=sidewalk", -70, 0, -70, 5, -45, 5) // it has no ramp of its own
	b := s.build(t)
	end := b.Streets[len(b.Streets)-1]
	beside, _ := b.edgeAt(-45, 0)
	pavement, carriageway := b.Height(geom.V(-45, 5).On(end.Level)), b.Height(geom.V(-45, 0).On(beside.Level))
	if jumps := b.checkJoins() + b.checkWays(); jumps > 0 || carriageway < 1 || math.Abs(pavement-carriageway) > 0.3 {
		t.Errorf("the road is %.2f m up, and its pavement %.2f m; the height jumps %d times", carriageway, pavement, jumps)
	}
}

func TestAStairwellWithinARoadsWidthMakesNoPit(t *testing.T) {
	s := newSketch()
	s.way("highway=primary width=16", -100, 0, 100, 0)
	s.way("highway=footway", -100, 0, -40, 30, -14, 6)
	s.way("highway=steps", -14, 6, -4, 6)
	s.way("highway=footway tunnel=yes layer=-1", -4, 6, 0, 6, 0, -40)
	s.way("highway=footway", 0, -40, 0, -100, 100, 0)
	b := s.build(t)
	if jump, _ := b.follow(geom.Segment{A: geom.V(-50, 6), B: geom.V(50, 6)}, 0); jump > 0.03 || b.Height(geom.Vec{}.On(-1)) > -overHead {
		t.Errorf("the lane jumps by %.2f m, over a subway at %.1f m", jump, b.Height(geom.Vec{}.On(-1)))
	}
}
