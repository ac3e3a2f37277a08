package scenery

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pedal/assets/font"
	"pedal/assets/mesh"
	"pedal/internal/testenv"
	"pedal/internal/testenv/sketch"
	"pedal/navigation/geom"
	"pedal/world/town"
	"pedal/world/town/edits"
	"pedal/world/town/osm"
	"pedal/world/town/roadworks"
	"pedal/world/town/scenery/furniture"
)

// someEdits has one of each kind, at buildings chosen by chance.
func someEdits(mapped *town.Town, random *rand.Rand) []edits.List {
	target := func() edits.Target {
		b := &mapped.Buildings[mapped.Wholes()[random.IntN(len(mapped.Buildings))]]
		return edits.Target{ID: b.ID, At: mapped.Projection.LatLon(b.Inside())}
	}
	var picture bytes.Buffer
	png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 48)))
	home := target()
	lists := []edits.List{
		{{Kind: edits.Home, Target: home}, {Kind: edits.Door, Target: home, Paint: "blue"}},
		{{Kind: edits.Remove, Target: target()}},
		{{Kind: edits.Rename, Target: target(), Name: "Anna's"}, {Kind: edits.Colour, Target: target(), Walls: "red"}, {Kind: edits.Photo, Target: target(), File: picture.Bytes()}},
		{{Kind: edits.Style, Target: target(), Storeys: 9}},
	}
	for range 100 {
		if plot, err := edits.NewPlot(mapped, mapped.Projection.LatLon(mapped.Network.Nodes[random.IntN(len(mapped.Network.Nodes))]), 30, 20); err == nil {
			plot.Storeys = 3
			return append(lists, edits.List{plot})
		}
	}
	return lists
}

// A cache serves every tile that Changes leaves out.
func TestChangesListsEveryTileThatAnEditAlters(t *testing.T) {
	mapped := millbrook(t)
	lists := someEdits(mapped, rand.New(rand.NewPCG(1, 2)))
	checkChanges(t, mapped, lists[0], lists[2], slices.Concat(lists[1], lists[4]))
}

func TestChangesOnRealMaps(t *testing.T) {
	testenv.LongOnly(t)
	sketch.EachMap(t, func(t *testing.T, _ *osm.Map, real sketch.Town) {
		if len(real.Buildings) == 0 {
			return
		}
		checkChanges(t, real.Town, slices.Concat(someEdits(real.Town, rand.New(rand.NewPCG(1, 2)))...))
	})
}

// checkChanges takes the plain tiles from the town's file, which has the same digest and so shares them.
func checkChanges(t *testing.T, mapped *town.Town, lists ...edits.List) {
	stored := sketch.Reread(t, mapped)
	atlas := font.NewAtlas()
	plain, before := New(stored, Options{Atlas: atlas}), map[Key]mesh.Tile{}
	for _, key := range plain.Tiles() {
		before[key] = plain.Build(key)
	}
	for _, list := range lists {
		own, err := list.Apply(mapped)
		if err != nil {
			t.Fatal(err)
		}
		s := New(own.Town, Options{Atlas: atlas, Dressing: own.Dressing})
		changed, altered := s.Changes(mapped, func() *Scenery { return s.Plain(mapped, atlas) }), 0
		for _, key := range s.Tiles() {
			if sameTile(s.Build(key), before[key]) {
				continue
			}
			if altered++; !changed[key] {
				t.Errorf("%s alters the tile at %v", list[0].Kind, key.Centre())
			}
		}
		t.Logf("%d edits alter %d tiles of %d, and %d are listed", len(list), altered, len(before), len(changed))
		if altered == 0 || len(changed) > 50*len(list) {
			t.Error("that is too few or too many")
		}
	}
}

func sameTile(a, b mesh.Tile) bool {
	return slices.EqualFunc(a.Parts, b.Parts, func(p, q mesh.Part) bool {
		return slices.Equal(p.Vertices, q.Vertices) && slices.Equal(p.Indices, q.Indices)
	})
}

func TestRoadworksChangeEveryTile(t *testing.T) {
	mapped := sketch.Draw(t, sketch.Street(-100, 0, 100, 0)).Town
	at := mapped.Projection.LatLon(mapped.Network.Segment(0).A.Lerp(mapped.Network.Segment(0).B, 0.5))
	var works roadworks.List
	works.Add(roadworks.Work{Kind: roadworks.Close, Points: [][2]float64{{at.Lon, at.Lat}}})
	closed, _ := works.Apply(mapped)
	if s := New(closed, Options{}); len(s.Changes(mapped, nil)) != len(s.Tiles()) {
		t.Error("a closed street leaves tiles unchanged")
	}
}

func TestEveryKindOfFurnitureIsCompared(t *testing.T) {
	for field := range reflect.TypeFor[furniture.Layout]().Fields() {
		var one furniture.Layout
		reflect.ValueOf(&one).Elem().FieldByIndex(field.Index).Set(reflect.MakeSlice(field.Type, 1, 1))
		if !slices.Equal(furnitureChanges(new(furniture.Layout), &one), []geom.Box{{}}) {
			t.Errorf("furnitureChanges leaves out %s", field.Name)
		}
	}
}
