package importer

import (
	"math"
	"slices"
	"testing"

	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

const (
	noWalking, noCycling = route.NoWalking, route.NoCycling
	closedToAll          = noWalking | noCycling
)

// edgeAt is the edge that passes through a point.
func (b built) edgeAt(x, z float64) (route.Edge, bool) {
	for i, e := range b.Network.Edges {
		if b.Network.Segment(route.EdgeID(i)).Dist(geom.V(x, z)) < 0.1 {
			return e, true
		}
	}
	return route.Edge{}, false
}

// limited gives all the limits on a way, and the metres that have any.
func (b built) limited(id town.ID) (limits route.Limits, metres float64) {
	b.t.Helper()
	for _, e := range b.Network.Edges {
		if e.Way < 0 {
			continue
		}
		street := b.Streets[e.Way]
		if street.Limits != e.Limits {
			b.t.Errorf("%s has limits %05b, and its edge %05b", street.ID, street.Limits, e.Limits)
		}
		if street.ID == id && e.Limits != 0 {
			limits, metres = limits|e.Limits, metres+b.Network.Nodes[e.From].Dist(b.Network.Nodes[e.To])
		}
	}
	return limits, metres
}

// loop is a road whose ends a second way can join, from -60,0 to 60,0.
func loop() *sketch {
	s := newSketch()
	s.way(road, -100, 0, -60, 0, -60, -100, 60, -100, 60, 0, 100, 0)
	return s
}

func TestWaysTakeTheirLimitsFromTheMostSpecificTag(t *testing.T) {
	const tunnel = road + " tunnel=yes layer=-1"
	for tags, want := range map[string]route.Limits{
		road: 0, "highway=footway": 0, "highway=cycleway": 0, road + " access=destination": 0, road + " motor_vehicle=no": 0,
		road + " foot=no": noWalking, road + " bicycle=no": noCycling, road + " bicycle=dismount": noCycling, road + " vehicle=no": noCycling,
		road + " vehicle=no bicycle=yes": 0, road + " access=no foot=yes": noCycling, road + " access=private bicycle=designated": noWalking,
		road + " access=no vehicle=yes": noWalking, road + " foot=No": noWalking, road + " foot=private;yes": 0,
		road + " access=customers": 0, road + " access=private foot=yes": noCycling, road + " access=destination foot=no": noWalking,
		"highway=path access=no foot=permissive": noCycling, "highway=cycleway foot=no": noWalking, "highway=trunk motorroad=yes foot=yes": noCycling,
		"highway=footway foot=no": closedToAll, "highway=trunk motorroad=yes": closedToAll, "highway=trunk motorroad=yes access=yes": closedToAll,
		road + " foot=use_sidepath bicycle=use_sidepath": 0,
		"highway=steps": route.Steps | noCycling, "highway=steps bicycle=yes oneway=yes": route.Steps | noCycling,
		tunnel: noWalking, tunnel + " sidewalk=no foot=yes": noWalking, tunnel + " sidewalk=right": 0, tunnel + " sidewalk:left=yes": 0,
		tunnel + " foot=yes": 0, road + " tunnel=building_passage": 0,
		"highway=footway tunnel=yes layer=-1": noCycling, "highway=footway tunnel=yes level=-1 bicycle=yes": 0,
	} {
		s := loop()
		s.way(tags, -60, 0, 60, 0)
		if e, found := s.build(t).edgeAt(0, 0); !found || e.Limits != want {
			t.Errorf("%s: found %v, with limits %05b; want %05b", tags, found, e.Limits, want)
		}
	}
}

func TestOneWayRunsFromFromToTo(t *testing.T) {
	const east, both, west = 1, 0, -1
	for tags, want := range map[string]float64{
		road + " oneway=yes": east, road + " oneway=-1": west, road + " oneway=no": both, road + " oneway=reversible": both,
		road + " junction=roundabout": east, road + " junction=circular": east, road + " junction=circular oneway=no": both,
		road + " oneway=yes oneway:bicycle=no": both, road + " oneway=yes cycleway=opposite": both, road + " oneway=-1 cycleway:left=opposite_lane": both,
		road + " oneway=yes cycleway:left=lane cycleway:left:oneway=-1": both, road + " oneway=yes cycleway:right=track cycleway:right:oneway=no": both,
		road + " oneway=yes cycleway:right=lane cycleway:right:oneway=yes": east, road + " oneway=yes cycleway:left=separate cycleway:left:oneway=no": east,
		road + " oneway=-1 cycleway:right=lane cycleway:right:oneway=yes": both, road + " oneway=yes bicycle:backward=yes": both,
		road + " oneway:bicycle=yes": east, road + " oneway:bicycle=-1": west, "highway=cycleway oneway=yes": east, "highway=cycleway oneway=-1": west,
	} {
		s := loop()
		s.way(tags, -60, 0, 60, 0)
		b, got := s.build(t), 0.0
		if e, _ := b.edgeAt(0, 0); e.Limits&route.OneWay != 0 {
			got = math.Copysign(1, b.Network.Nodes[e.To].X-b.Network.Nodes[e.From].X)
		}
		if got != want {
			t.Errorf("%s: cyclists go %v, want %v", tags, got, want)
		}
	}
}

func TestATunnelIsMeasuredWhole(t *testing.T) {
	const tunnel = road + " tunnel=yes layer=-1"
	for pieces, want := range map[int]route.Limits{1: 0, 3: noWalking} {
		s := loop()
		for i := range 4 {
			x := float64(30*i - 60)
			s.way(map[bool]string{true: tunnel, false: road}[i < pieces], x, 0, x+30, 0)
		}
		if got, _ := s.build(t).limited("way/2"); got != want {
			t.Errorf("a tunnel of %d m has limits %05b", 30*pieces, got)
		}
	}
}

func TestASidepathClosesTheRoadOnlyToThoseWhomItServes(t *testing.T) {
	for path, want := range map[string]route.Limits{"highway=path": closedToAll, "highway=footway bicycle=no": noWalking, "highway=cycleway foot=no": noCycling} {
		s := loop()
		s.way(road+" foot=use_sidepath bicycle=use_sidepath", -60, 0, 60, 0)
		s.way(path, -60, 0, -55, 7, 55, 7, 60, 0)
		if got, _ := s.build(t).limited("way/2"); got != want {
			t.Errorf("beside %s the road has limits %05b, want %05b", path, got, want)
		}
	}
}

func TestBarriersCloseAShortPiece(t *testing.T) {
	const gate = route.Gate | closedToAll
	for tags, want := range map[string]route.Limits{
		"barrier=wall": closedToAll, "barrier=fence": closedToAll, "barrier=hedge": closedToAll, "barrier=fence foot=yes": noCycling,
		"barrier=gate": 0, "barrier=gate locked=no access=yes": 0, "barrier=bollard": 0, "barrier=bollard access=no": 0, "barrier=kerb": 0,
		"barrier=gate locked=yes": gate, "barrier=lift_gate access=private": gate, "barrier=door access=no": gate,
		"barrier=gate access=private foot=yes": route.Gate | noCycling, "barrier=gate access=no foot=yes bicycle=yes": 0,
		"barrier=stile": noCycling, "barrier=turnstile": noCycling, "barrier=kissing_gate": noCycling, "barrier=kissing_gate bicycle=yes": 0,
		"barrier=cycle_barrier bicycle=no": noCycling, "highway=crossing bicycle=no": 0, "amenity=parking_entrance access=private": 0,
		"access=private": gate, "access=no foot=yes": route.Gate | noCycling, "entrance=yes access=customers": 0, "barrier=gate access=destination": 0,
		"barrier=gate access=customers": 0, "barrier=gate foot=no bicycle=yes": noWalking, "barrier=swing_gate locked=yes access=yes": gate,
	} {
		s := loop()
		s.node(tags, 0, 0)
		s.way("highway=footway", -60, 0, 0, 0, 60, 0)
		b := s.build(t)
		got, metres := b.limited("way/2")
		seen := slices.ContainsFunc(b.Lines, func(l town.Line) bool { return l.Kind == town.Barrier })
		if got != want || want != 0 && math.Abs(metres-barrierLength) > 0.1 || seen != (want&noWalking != 0) {
			t.Errorf("%s: limits %05b for %.1f m, drawn %v; want %05b", tags, got, metres, seen, want)
		}
	}
}

func TestABarrierAtAJunctionLeavesTheThroughStreetOpen(t *testing.T) {
	for side, want := range map[string]route.Limits{"highway=footway": route.Gate | closedToAll, road: route.Gate | closedToAll, "highway=service access=private": 0} {
		s := newSketch()
		s.node("barrier=gate locked=yes", 0, 0)
		s.way(road, -100, 0, 0, 0)
		s.way(road, 0, 0, 100, 0)
		s.way(side, 0, 0, 0, 3, 0, 80)
		b := s.build(t)
		west, _ := b.limited("way/1")
		east, _ := b.limited("way/2")
		if got, _ := b.limited("way/3"); west|east != 0 || got != want {
			t.Errorf("%s: the street has limits %05b, and the side way %05b", side, west|east, got)
		}
		if i := slices.IndexFunc(b.Lines, func(l town.Line) bool { return l.Points[0].Z < 4.8 }); i >= 0 {
			t.Errorf("%s: the gate stands in the street, at %v", side, b.Lines[i].Points)
		}
	}
}

func TestAPrivateWayStaysOnlyAsTheWayToAHome(t *testing.T) {
	s := loop()
	s.way(road+" access=private", 100, 0, 100, 150)
	s.box("building=house name=Lodge", 108, 130, 118, 140)
	s.way("highway=service access=private", -100, 0, -100, 150)
	s.box("building=warehouse", -118, 130, -108, 140)
	b := s.build(t)
	if limits, metres := b.limited("way/2"); limits != route.Gate|closedToAll || metres > 3 || b.find("Lodge").Access.Dist(geom.V(100, 135)) > 6 {
		t.Errorf("limits %05b for %.1f m, and the house is tied at %v", limits, metres, b.find("Lodge").Access)
	}
	if _, kept := b.edgeAt(-100, 100); kept {
		t.Error("the way to the warehouse was kept")
	}
}

func TestPlacesTieBeyondStepsOnlyWhenThatIsTheWayToTheDoor(t *testing.T) {
	s := newSketch()
	s.way(road+" name=Low", -150, 0, 0, 0, 150, 0)
	s.way("highway=steps", 0, 0, 0, 30)
	s.way("highway=footway", 0, 30, 0, 44)
	s.box("building=house name=Top addr:street=Low addr:housenumber=1", -5, 45, 5, 55)
	s.box("building=house name=Side", 3, 15, 13, 25)
	s.way("highway=trunk motorroad=yes", -150, 0, -150, -60, 150, -60)
	s.box("building=house name=Noisy", 0, -52, 10, -42)
	b := s.build(t)
	for name, z := range map[string]float64{"Top": 44, "Side": 0, "Noisy": 0} {
		if p := b.find(name); math.Abs(p.Access.Z-z) > 1 {
			t.Errorf("%s is tied at %v", name, p.Access)
		}
	}
}

func TestSubwaysComeInAndCorridorsStayOut(t *testing.T) {
	const tunnel = "highway=footway tunnel=yes layer=-1"
	s := loop()
	s.way("highway=primary", 0, -60, 0, 100)
	s.way("highway=steps", -60, 0, -48, 0)
	s.way(tunnel, -48, 0, 20, 0, 48, 0)
	s.way("highway=steps", 48, 0, 60, 0)
	s.way(tunnel, 20, 0, 20, 40)
	s.way("highway=steps", 20, 40, 20, 50)
	s.way(tunnel+" level=-2", -60, -100, 60, 0)
	b := s.build(t)
	for at, want := range map[geom.Vec]bool{{X: -54}: true, {X: 10}: true, {X: 20, Z: 20}: false, {X: 20, Z: 45}: false, {X: 30, Z: -25}: false} {
		if _, kept := b.edgeAt(at.X, at.Z); kept != want {
			t.Errorf("the way at %v: kept %v", at, kept)
		}
	}
	if depth := b.Height(geom.Vec{}.On(-1)); depth > -overPath+0.1 || b.Height(ground(-60, 0)) != 0 || b.joined(ground(0, 80), ground(-80, 0)) {
		t.Errorf("the subway is at %.1f m, the street above its steps at %.1f m, or it meets the road", depth, b.Height(ground(-60, 0)))
	}
}

func TestSignsAndMiniRoundaboutsAreKept(t *testing.T) {
	s := newSketch()
	s.node("highway=mini_roundabout direction=clockwise", 0, 0)
	s.node("highway=give_way direction=forward", -10, 0)
	s.node("highway=stop direction=backward", 10, 0)
	s.node("highway=crossing crossing:island=yes", -30, 0)
	s.way(road, -100, 0, -30, 0, -10, 0, 0, 0)
	s.way(road+" oneway=-1", 0, 0, 10, 0, 100, 0)
	var got []string
	for _, p := range s.build(t).Props {
		got = append(got, p.Kind+" "+p.Tags["direction"]+p.Tags["crossing:island"])
	}
	if want := []string{"mini_roundabout clockwise", "give_way forward", "stop forward", "crossing yes"}; !slices.Equal(got, want) {
		t.Errorf("props %q, want %q", got, want)
	}
}

func TestACrossingWithLightsIsKnownByAnyOfItsTags(t *testing.T) {
	for tags, want := range map[string]bool{
		"highway=crossing crossing=pelican": true, "highway=crossing crossing_ref=toucan": true, "highway=crossing crossing=marked crossing:signals=yes": true,
		"highway=traffic_signals crossing=traffic_signals": true, "highway=traffic_signals traffic_signals=pedestrian_crossing": true,
		"highway=traffic_signals": false, "highway=crossing crossing_ref=zebra": false, "highway=crossing crossing=no crossing_ref=pelican": false,
	} {
		s := newSketch()
		s.node(tags, 0, 0)
		s.way(road, -100, 0, 0, 0, 100, 0)
		prop := s.build(t).Props[0]
		if lit := prop.Kind == "crossing" && prop.Tags["crossing"] == "traffic_signals"; lit != want {
			t.Errorf("%s is %+v", tags, prop)
		}
	}
}
