package importer

import (
	"math"
	"slices"
	"testing"

	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

func TestWhichWaysCanBeRiddenAndHowWide(t *testing.T) {
	for tags, want := range map[string]float64{
		road: 6, road + " oneway=yes": 4.5, road + " width=7,5": 7.5, "highway=primary lanes=4": 12, road + " width=wide": 6,
		"highway=footway": 3, "highway=cycleway tunnel=yes layer=-1": 3, "highway=path access=private foot=yes": 3,
		"highway=steps": 3, "highway=motorway": 0, "highway=corridor": 0, "highway=footway indoor=yes": 0, road + " access=private": 0,
		"highway=footway tunnel=yes layer=-1": 0, "highway=service level=-1": 0, "highway=construction": 0,
	} {
		s := newSketch()
		s.way(road, -50, 100, 50, 100)
		s.way(tags, -50, 0, 50, 0)
		b, width := s.build(t), 0.0
		if i := slices.IndexFunc(b.Streets, func(s town.Street) bool { return s.ID == "way/2" }); i >= 0 {
			width = b.Streets[i].Width
		}
		if open := b.Grid.OpenAt(ground(0, 0)); width != want || open != (want > 0) {
			t.Errorf("%s: %v m wide, open %v; want %v m", tags, width, open, want)
		}
	}
}

func TestUntaggedPavementsMergeIntoTheirStreet(t *testing.T) {
	s := newSketch()
	s.way(road, -150, 0, 0, 0, 150, 0)
	s.way("highway=footway", -150, 9, 0, 9, 150, 9)
	s.way("highway=footway", -150, -9, 0, -9, 150, -9)
	s.way("highway=footway", 0, -9, 0, 0, 0, 9)
	s.way("highway=footway", -150, 40, 150, 40)
	b := s.build(t)
	for _, street := range b.Streets {
		want := map[town.ID]route.EdgeKind{"way/1": route.Street, "way/5": route.Path}
		if kind, own := want[street.ID]; own && street.Kind != kind || !own && street.Kind != route.Beside {
			t.Errorf("%s is of kind %v", street.ID, street.Kind)
		}
	}
	if e := b.Network.Edges[0]; min(e.Left, e.Right) < 9 || !b.Grid.Sees(ground(-60, -9), ground(-60, 9)) || len(b.Network.Junctions) > 0 {
		t.Errorf("the street reaches %.1f and %.1f m, has a gap, or has junctions: %v", e.Left, e.Right, b.Network.Junctions)
	}
}

func TestWaysOnTwoLevelsNeverConnect(t *testing.T) {
	for _, tags := range []string{" bridge=yes layer=1", " bridge=yes", " tunnel=yes", " layer=1", ""} {
		s := newSketch()
		s.way(road, -150, 0, 150, 0)
		s.way(road, 0, -190, 0, -30)
		s.way(road+tags, 0, -30, 0, 30)
		s.way(road, 0, 30, 0, 190)
		b := s.build(t)
		if _, err := b.plan(ground(-140, 0), ground(0, 180)); err == nil || b.joined(ground(-140, 0), ground(0, 180)) || len(b.Network.Junctions) > 0 {
			t.Errorf("%q: the two roads meet", tags)
		}
		if _, err := b.plan(ground(0, -180), ground(0, 180)); err != nil || !b.joined(ground(0, -180), ground(0, 180)) {
			t.Errorf("%q: it cannot be ridden from end to end: %v", tags, err)
		}
	}
}

func TestStreetsWinOverBuildings(t *testing.T) {
	for tags, warnings := range map[string]int{" tunnel=building_passage": 0, "": 2} {
		s := newSketch()
		s.way("highway=footway"+tags, -60, 0, 0, 0) // two ways that meet inside
		s.way("highway=footway"+tags, 0, 0, 60, 0)
		s.box("building=yes", -10, -20, 10, 20)
		b := s.build(t)
		for _, z := range []float64{-1.2, 0, 1.2} {
			if !b.Grid.Sees(ground(-50, z), ground(50, z)) {
				t.Errorf("%q: blocked %v m from the middle", tags, z)
			}
		}
		if len(b.Buildings[0].Passages) != 2 || b.Grid.OpenAt(ground(0, 3)) || b.warnings()[blockedStreet] != warnings {
			t.Errorf("%q: passages %v, warnings %v", tags, b.Buildings[0].Passages, b.Warnings)
		}
	}
}

func TestOnlyWhatStandsOnTheGroundBlocks(t *testing.T) {
	for tags, open := range map[string]bool{"building=yes": false, "building=roof": true, "building=yes min_height=5": true, "building=yes location=underground": true} {
		s := newSketch()
		s.way("highway=pedestrian width=16", -60, 0, 60, 0)
		s.box(tags, -10, 4, 10, 20)
		if s.build(t).Grid.OpenAt(ground(0, 6)) != open {
			t.Errorf("%s: want open %v", tags, open)
		}
	}
}

func TestSquareThatStreetsOnlyTouchCanBeCrossed(t *testing.T) {
	s := newSketch()
	s.way("highway=pedestrian area=yes", -40, -30, 40, -30, 40, 0, 40, 30, -40, 30, -40, -30)
	s.way(road, -150, 0, -40, 0) // with no shared node
	s.way(road, 40, 0, 150, 0)
	b := s.build(t)
	if r, err := b.plan(ground(-140, 0), ground(140, 0)); err != nil || math.Abs(r.Length()-280) > 5 || !b.Grid.OpenAt(ground(20, 20)) {
		t.Errorf("no straight way over it: %v", err)
	}
}

func TestJunctionsGatherButStaySmall(t *testing.T) {
	s := newSketch()
	s.way(road, -150, 0, 0, 0, 5, 0, 100, 0, 150, 0)
	s.way(road, 0, 0, 0, -100)
	s.way(road, 5, 0, 5, 100)
	s.way("highway=service service=driveway", 100, 0, 100, 30)
	if js := s.build(t).Network.Junctions; len(js) != 1 || len(js[0].Exits) != 4 {
		t.Errorf("a staggered crossroads and a drive gave %+v", js)
	}

	s = newSketch()
	var line []float64
	for x := -120.0; x <= 120; x += 12 {
		line = append(line, x, 0)
		s.way(road, x, 0, x, 150*math.Cos(x/12*math.Pi))
	}
	s.way(road, line...)
	js := s.build(t).Network.Junctions
	if len(js) < 6 || slices.ContainsFunc(js, func(j route.Junction) bool { return j.Radius > maxJunctionRadius }) {
		t.Errorf("a row of side streets gave %+v", js)
	}
}

func TestPlacesTieToTheStreetTheyFace(t *testing.T) {
	s := newSketch()
	s.way(road+" name=Front", -150, 0, 150, 0)
	s.way(road+" name=Back", -150, 0, -150, 45, 150, 45)
	s.box("building=house addr:street=Front addr:housenumber=7", -5, 28, 5, 38)
	s.box("building=house name=Cottage", 25, 28, 35, 38)
	s.way("highway=footway", 80, -62, 100, -62) // a scrap
	s.node("shop=bakery name=Bäckerei", 90, -60)
	s.node("shop=farm name=Far", 0, -150)
	b := s.build(t)
	for name, want := range map[string]geom.Vec{"7 front": geom.V(0, 0), "Front 7": geom.V(0, 0), "COTTAGE": geom.V(30, 45), "backerei": geom.V(90, 0)} {
		if p := b.find(name); p.Access.Dist(want) > 4 {
			t.Errorf("%s is tied at %v, want %v", name, p.Access, want)
		}
	}
	for name, want := range map[string]string{"Far": "no way to", "Cotage": `"Cottage"`, "9,45": "latitude first", "1,1": "outside the map"} {
		_, err := b.Find(name)
		expect(t, err, want)
	}
}
