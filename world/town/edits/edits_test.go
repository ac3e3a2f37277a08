package edits

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pedal/assets/mesh"
	"pedal/internal/testenv"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/importer"
	"pedal/world/town/osm"
	"pedal/world/town/scenery/buildings"
)

// village is one street that runs east, with a house, a shop and an archway.
// Its ids start at first, and its map reaches east to the given longitude.
func village(t *testing.T, first int, east float64) *town.Town {
	t.Helper()
	var nodes, ways strings.Builder
	way := func(tags string, closed bool, points ...[2]float64) {
		fmt.Fprintf(&ways, `<way id="%d">`, first)
		for i, p := range points {
			fmt.Fprintf(&nodes, `<node id="%d" lat="%f" lon="%f"/>`, 10*first+i, 48+p[1]/111200, 15+p[0]/74600)
			fmt.Fprintf(&ways, `<nd ref="%d"/>`, 10*first+i)
		}
		if closed {
			fmt.Fprintf(&ways, `<nd ref="%d"/>`, 10*first)
		}
		for tag := range strings.SplitSeq(tags, ",") {
			key, value, _ := strings.Cut(tag, "=")
			fmt.Fprintf(&ways, `<tag k=%q v=%q/>`, key, value)
		}
		ways.WriteString("</way>")
		first++
	}
	house := func(tags string, x, y float64) {
		way(tags, true, [2]float64{x, y}, [2]float64{x + 10, y}, [2]float64{x + 10, y + 10}, [2]float64{x, y + 10})
	}
	way("highway=residential,name=Long Lane", false, [2]float64{0, 0}, [2]float64{600, 0})
	house("building=house,addr:housenumber=3,addr:street=Long Lane", 20, 8)
	house("building=yes,shop=furniture,name=Home", 120, 8)
	house("building=yes,name=Gatehouse", 300, -5)
	text := fmt.Sprintf(`<osm version="0.6"><bounds minlat="47.999" minlon="15" maxlat="48.001" maxlon="%f"/>%s%s</osm>`, east, &nodes, &ways)
	source, err := osm.Read(context.Background(), strings.NewReader(text), osm.Options{})
	return must(t, func() (*town.Town, error) {
		if err != nil {
			return nil, err
		}
		return importer.Build(context.Background(), source, importer.Options{})
	})
}

func must[T any](t *testing.T, get func() (T, error)) T {
	t.Helper()
	value, err := get()
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func on(t *testing.T, v *town.Town, place string, e Edit) Edit {
	t.Helper()
	e.Target = must(t, func() (Target, error) { return Choose(v, place) })
	return e
}

func apply(t *testing.T, v *town.Town, list ...Edit) Edited {
	t.Helper()
	return must(t, func() (Edited, error) { return List(list).Apply(v) })
}

func TestEditsSurviveANewImportWithOtherIds(t *testing.T) {
	var picture bytes.Buffer
	png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 2)))
	old := village(t, 1, 15.008)
	untouched := village(t, 1, 15.008)
	data := must(t, List{
		on(t, old, "Gatehouse", Edit{Kind: Remove}),
		on(t, old, "way/3", Edit{Kind: Rename, Name: "The sofa shop"}),
		on(t, old, "3 long lane", Edit{Kind: Home}),
		on(t, old, "48.00012,15.00033", Edit{Kind: Colour, Walls: "red"}),
		on(t, old, "3 long lane", Edit{Kind: Photo, File: picture.Bytes()}),
		{Kind: Remove, Target: Target{ID: "way/2", At: town.LatLon{Lat: 51, Lon: 0}}},
		{Kind: Remove, Target: Target{ID: "way/99", At: town.LatLon{Lat: 48.0005, Lon: 15.001}}},
	}.Marshal)
	list := must(t, func() (List, error) { return Unmarshal(data) })

	for _, v := range []*town.Town{old, village(t, 50, 15.012)} {
		edited := apply(t, v, list...)
		if want := []Outcome{Applied, Applied, Applied, Applied, Applied, Elsewhere, Lost}; !slices.Equal(edited.Outcomes, want) {
			t.Fatalf("outcomes %v", edited.Outcomes)
		}
		home := must(t, func() (town.Place, error) { return edited.Find("home") })
		if home.Kind != buildings.HomeKind || home.Number != "3" || edited.Buildings[home.Building].Tags["building:colour"] != "red" {
			t.Errorf("home is %+v", home)
		}
		must(t, func() (town.Place, error) { return edited.Find("the sofa shop") })
		if _, err := edited.Find("Gatehouse"); err == nil || len(edited.Buildings) != 2 {
			t.Error("the gatehouse is still there")
		}
		shell := buildings.New(edited.Town, buildings.Options{Dressing: edited.Dressing}).Build(int(home.Building))[0]
		shown := slices.DeleteFunc(shell.Vertices, func(v mesh.Vertex) bool { return v.Material != mesh.Picture })
		if len(shown) != 4 || shown[0].Normal[2] < 120 {
			t.Fatalf("the photograph does not face the street: %v", shown)
		}
		if aspect := shown[1].Position.Sub(shown[0].Position).Len() / shown[2].Position.Sub(shown[1].Position).Len(); aspect < 1.99 || aspect > 2.01 {
			t.Errorf("the photograph is %v times as wide as high", aspect)
		}
	}
	if !reflect.DeepEqual(old.Buildings, untouched.Buildings) || !reflect.DeepEqual(old.Places, untouched.Places) {
		t.Error("the mapped town was changed")
	}
}

func checkStreetsAreClear(t *testing.T, edited Edited, from int) {
	t.Helper()
	for i, b := range edited.Buildings[from:] {
		for e, edge := range edited.Network.Edges {
			if within(b.Outline[0], edited.Network.Segment(route.EdgeID(e)), edge.Left) {
				t.Errorf("%s stands in the street", b.ID)
			}
		}
		if slices.ContainsFunc(edited.Buildings[:from+i], func(other town.Building) bool { return meets(b.Outline[0], other.Outline, 0) }) {
			t.Errorf("%s stands in another building", b.ID)
		}
	}
}

func TestAShopMappedOnThePavementCanBeRenamed(t *testing.T) {
	v := village(t, 1, 15.01).Copy()
	house := v.Places[slices.IndexFunc(v.Places, func(p town.Place) bool { return p.Number == "3" })]
	v.Places = append(slices.Clone(v.Places), town.Place{ID: "node/9", Name: "Baker", Kind: "bakery", At: house.Door.Lerp(house.Access.Vec, 0.3), Building: -1})
	v.TiePlaces()
	target := must(t, func() (Target, error) { return Choose(v, "Baker") })
	edited := must(t, func() (Edited, error) { return List{{Kind: Rename, Target: target, Name: "Joe's"}}.Apply(v) })
	if shop, err := edited.Find("Joe's"); err != nil || target.ID != house.ID || shop.Kind != "bakery" || len(edited.Places) != len(v.Places) {
		t.Errorf("it chose %v, and made %+v: %v", target.ID, shop, err)
	}
}

func TestAnAddedBuildingStepsOutOfTheStreet(t *testing.T) {
	v := village(t, 1, 15.008)
	e := must(t, func() (Edit, error) { return NewPlot(v, town.LatLon{Lat: 48.00001, Lon: 15.006}, 12, 8) })
	e.Name, e.Type, e.Storeys = "Aunt's", "house", 2
	edited := apply(t, v, e)
	checkStreetsAreClear(t, edited, 3)
	if place := must(t, func() (town.Place, error) { return edited.Find("aunt's") }); place.Building != 3 || place.Door.Dist(place.Access.Vec) > 7 {
		t.Errorf("it is %+v", place)
	}
	if _, err := NewPlot(v, v.Projection.LatLon(v.Buildings[0].Inside()), 9, 9); err == nil {
		t.Error("there is room on top of a house")
	}
}

func TestFillLinesEmptyStreetsAlikeAfterEachImport(t *testing.T) {
	v := village(t, 1, 15.008)
	e := must(t, func() (Edit, error) { return NewFill(v, "") })
	filled, again := apply(t, v, e), apply(t, village(t, 1, 15.012), e)
	checkStreetsAreClear(t, filled, 3)
	if !Bare(v) || Bare(filled.Town) || len(filled.Buildings) < 60 {
		t.Errorf("%d buildings", len(filled.Buildings))
	}
	if filled.Buildings[20].ID != again.Buildings[20].ID || len(apply(t, v, e, e).Buildings) != len(filled.Buildings) {
		t.Error("another import, or a second fill, gives other houses")
	}
}

func TestAModelFitsItsPlotButNeverClosesAStreet(t *testing.T) {
	file, _, err := OpenModel(testenv.Data(t, "gltf/street/car_taxi.gltf")[0])
	if err != nil {
		t.Fatal(err)
	}
	v := village(t, 1, 15.008)
	edited := apply(t, v, on(t, v, "3 Long Lane", Edit{Kind: Model, File: file, Turn: 90}), on(t, v, "Gatehouse", Edit{Kind: Model, File: file}))
	if !slices.Equal(edited.Outcomes, []Outcome{Applied, Lost}) || len(edited.Dressing.Pictures) != 1 {
		t.Fatalf("%v, with %d pictures", edited.Outcomes, len(edited.Dressing.Pictures))
	}
	plot, taken, foot := geom.BoxOf(v.Buildings[0].Outline[0]...).Grow(0.01), geom.BoxOf(), float32(9)
	for _, vertex := range buildings.New(edited.Town, buildings.Options{Dressing: edited.Dressing}).Build(0)[0].Vertices {
		taken, foot = taken.With(geom.V(float64(vertex.Position[0]), float64(vertex.Position[2]))), min(foot, vertex.Position[1])
	}
	if !plot.Contains(taken.Min) || !plot.Contains(taken.Max) || taken.Size().X < 9.9 || foot*foot > 1e-6 {
		t.Errorf("it takes %v of %v, from %v m up", taken, plot, foot)
	}
}

func TestTheStoredFormat(t *testing.T) {
	data := must(t, func() ([]byte, error) { return os.ReadFile(filepath.Join("testdata", "version1.json")) })
	list := must(t, func() (List, error) { return Unmarshal(data) })
	edited := apply(t, village(t, 1, 15.008), list...)
	if home, err := edited.Find("home"); err != nil || home.Name != "Casa" || len(edited.Dressing.Pictures) != 1 || slices.Contains(edited.Outcomes, Lost) {
		t.Errorf("home is %+v, %v; outcomes %v", home, err, edited.Outcomes)
	}
	for text, want := range map[string]string{
		`{"version":3,"edits":7}`: "newer Pedal", `{"edits":[]}`: "damaged", string(data[:99]): "damaged",
		`{"version":1,"edits":[{"kind":"colour","walls":"nice"}]}`: "not a colour",
	} {
		if _, err := Unmarshal([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}
