package script

import (
	"testing"

	"pedal/assets/phrases"
	"pedal/behaviour/guide"
	"pedal/internal/testenv/sketch"
	"pedal/internal/towns"
	"pedal/internal/travel"
	"pedal/navigation/geom"
	"pedal/world/town"
	"pedal/world/town/edits"
	"pedal/world/town/importer"
)

// house is one that a therapist adds.
type house struct {
	name, walls string
	x, z, side  float64
}

// corner is a route from the west that turns left, to the north, at the origin.
func corner(t *testing.T, o Options, houses ...house) *Script {
	in := sketch.Draw(t, sketch.Tagged("highway=residential name=High", -100, 0, 0, 0, 100, 0), sketch.Tagged("highway=residential name=Mill", 0, 0, 0, -100))
	var list edits.List
	for _, h := range houses {
		edit, err := edits.NewPlot(in.Town, in.Projection.LatLon(geom.V(h.x, h.z)), h.side, h.side)
		if err != nil {
			t.Fatal(err)
		}
		edit.Name, edit.Walls, edit.Type, edit.Storeys = h.name, h.walls, "house", 2
		list = append(list, edit)
	}
	own, err := list.Apply(in.Town)
	if err != nil {
		t.Fatal(err)
	}
	return New(&towns.Journey{Ways: travel.New(own.Town), Route: in.Route(t, -90, 0, 0, -90)}, own, o)
}

func TestATurnIsWordedByWhatCanBeSeenThere(t *testing.T) {
	book, err := phrases.Open("en")
	if err != nil {
		t.Fatal(err)
	}
	round := house{"Sheila's house", "", -8, -19, 4}
	for _, c := range []struct {
		want    string
		streets bool
		houses  []house
	}{
		{want: "Turn left."},
		{want: "Turn left into Mill.", streets: true},
		{want: "Turn left at Sheila's house.", streets: true, houses: []house{{"Sheila's house", "", -12, -12, 8}}},
		{want: "Turn left at the yellow house.", houses: []house{{"", "yellow", 12, -12, 8}}},
		{want: "Turn left at Sheila's house.", houses: []house{round}},
		{want: "Turn left.", houses: []house{round, {"", "", -10.5, -10.5, 12}}},
		{want: "Turn left.", houses: []house{{"Sheila's house", "", -60, -12, 8}}},
	} {
		if got := corner(t, Options{Streets: c.streets}, c.houses...).Prompt(0).In(book); got != c.want {
			t.Errorf("%v: got %q, want %q", c.houses, got, c.want)
		}
	}
}

func TestTheirOwnLandmarkIsListedWhereItIsHidden(t *testing.T) {
	s := corner(t, Options{}, house{"", "yellow", -8, -19, 4}, house{"Sheila's house", "", -10.5, -10.5, 12}, house{"Far off", "", -60, -12, 8})
	if len(s.Offered[0]) != 1 || len(s.Hidden[0]) != 1 || s.Landmarks[s.Hidden[0][0]].Label() != "yellow house" {
		t.Errorf("of %v, %v are offered and %v hidden", s.Landmarks, s.Offered, s.Hidden)
	}
}

func TestAHouseIsSeenByOneWhoBrushesItsWall(t *testing.T) {
	sight := corner(t, Options{}, house{"Sheila's house", "", -20, -12, 12}).Landmarks[0].Sight
	if spot, seen := sight.From(geom.V(-23, -6).On(0), geom.V(1, 0)); !seen || spot.X < -23 {
		t.Errorf("seen: %t, at %v", seen, spot)
	}
}

func TestLookingAllocatesNothing(t *testing.T) {
	sight := corner(t, Options{}, house{"Sheila's house", "", 12, -12, 8}).Landmarks[0].Sight
	seen := false
	if allocations := testing.AllocsPerRun(10, func() { _, seen = sight.From(geom.V(-15, 0).On(0), geom.V(1, 0)) }); allocations > 0 || !seen {
		t.Errorf("%g allocations; seen: %t", allocations, seen)
	}
}

// The quiz asks only about a script's Landmarks, so this holds for questions too.
func TestAnInventedHouseIsNeverALandmark(t *testing.T) {
	in := sketch.Draw(t, sketch.Tagged("highway=residential name=High", -100, 0, 0, 0, 100, 0), sketch.Tagged("highway=residential name=Mill", 0, 0, 0, -100))
	apply := func(mapped *town.Town, list ...edits.Edit) (edits.Edited, []guide.Landmark) {
		own, err := edits.List(list).Apply(mapped)
		if err != nil {
			t.Fatal(err)
		}
		return own, New(&towns.Journey{Ways: travel.New(own.Town), Route: in.Route(t, -90, 0, 0, -90)}, own, Options{}).Landmarks
	}
	fill, _ := edits.NewFill(in.Town, "Mill")
	filled, _ := apply(in.Town, fill)
	house := filled.Buildings[0]
	target := edits.Target{ID: house.ID, At: in.Projection.LatLon(house.Inside())}
	if _, found := apply(in.Town, fill, edits.Edit{Kind: edits.Rename, Target: target, Name: "Sheila's"}, edits.Edit{Kind: edits.Colour, Target: target, Walls: "red"}); len(found) > 0 {
		t.Errorf("named and painted, it is %v", found)
	}

	// The map has a baker there, with no building. A fill of the first release builds over it, and later ones keep clear.
	withBaker := importer.Rebuild(in.Town, nil, []town.Place{{ID: "node/1", Name: "Baker", Kind: "bakery", At: house.Inside()}})
	if _, found := apply(withBaker, fill); len(found) > 0 {
		t.Errorf("with a shop in it, it is %v", found)
	}
	fill.Houses = edits.ReadHouses("terrace")
	if own, found := apply(withBaker, fill); len(found) != 1 || len(own.Buildings) == 0 {
		t.Errorf("among %d terraced houses the landmarks are %v", len(own.Buildings), found)
	}
}
