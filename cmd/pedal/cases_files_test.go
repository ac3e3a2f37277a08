package main

import (
	"bufio"
	"bytes"
	"fmt"
	"image/png"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pedal/internal/testenv"
	"pedal/internal/towns"
)

func fileCase(name string) string { return filepath.Join("testdata", "cases", name) }

func readCaseFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func writeCaseFile(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

type caseRoute struct {
	To     string
	Length float64 `json:"length_m"`
	Path   [][2]float64
}

func routeFromStart(t *testing.T, data, town, to string) caseRoute {
	t.Helper()
	return decoded[caseRoute](t, program(t, data, "route", "--town", town, "--from", "Start", "--to", to, "--json").succeeds())
}

type caseTown struct{ Centre [2]float64 }

// lonLatNear is true within about 10 m east or west, and 20 m north or south.
func lonLatNear(a, b [2]float64) bool {
	return math.Abs(a[0]-b[0]) < 14e-5 && math.Abs(a[1]-b[1]) < 20e-5
}

// checkAddress finds an address in a town, and cuts a town out of its map round it.
func checkAddress(t *testing.T, mapFile, town, typed string, want [2]float64) {
	t.Helper()
	data := t.TempDir()
	if route := routeFromStart(t, data, town, typed); !lonLatNear(route.Path[len(route.Path)-1], want) {
		t.Errorf("%s: %q leads to %s at %v, want %v", mapFile, typed, route.To, route.Path[len(route.Path)-1], want)
	}
	cut := program(t, data, "town", "import", mapFile, "--around", typed, "--radius", "50", "-o", filepath.Join(data, "cut.town"), "--json")
	if centre := decoded[caseTown](t, cut.succeeds()).Centre; !lonLatNear(centre, want) {
		t.Errorf("%s: the town round %q is at %v, want %v", mapFile, typed, centre, want)
	}
}

func TestAddressesAsMapsHoldThem(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		file, typed string
		lon         float64
	}{
		{"associated-street.osm", "12 Rue des Saules", 8.0014},
		{"interpolation.osm", "12 Alder Road", 8.0021},
		{"interpolation.osm", "31 Alder Road", 8.0021},
		{"interpolation.osm", "33 Alder Road", 8.0021},
		{"address-spelling.osm", "Hauptstr. 5", 8.0014},
		{"address-spelling.osm", "Hauptstraße 5, Neudorf", 8.0014},
		{"address-spelling.osm", "Hauptstr.12A", 8.0028},
		{"bilingual.osm", "Putstraat 3", 8.0014},
	} {
		checkAddress(t, fileCase(c.file), fileCase(c.file), c.typed, [2]float64{c.lon, 50})
	}
}

// The PBF file has its locations on its ways, and unknown blocks before and after its header.
func TestAddressesAsPeopleTypeThemInEveryFormat(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	files := []string{fileCase("addresses.osm"), fileCase("addresses.osm.pbf"), fileCase("addresses.json")}
	var towns []string
	for i, file := range files {
		towns = append(towns, filepath.Join(data, fmt.Sprint(i, ".town")))
		program(t, data, "town", "import", file, "--around", "50.01,8.003", "--radius", "1100", "-o", towns[i]).succeeds()
	}
	for i, c := range []struct {
		typed    string
		lon, lat float64
	}{
		{"12 bis, r. des Saules", 8.001, 50.001}, // a node in a relation that has no name
		{"12bis rue des saules 75011 Paris", 8.001, 50.001},
		{"Rue des Saules n° 12 bis", 8.001, 50.001},
		{"14 r des Saules", 8.002, 50.001},   // a way
		{"16 Rue des Saules", 8.003, 50.001}, // a multipolygon
		{"7 Rue des Saules", 8.004, 50.001},  // interpolated between two of its members
		{"V. G. Garibaldi, 5a", 8.001, 50.002},
		{"Via Garibaldi 5/A - 47521 Cesena (FC)", 8.001, 50.002},
		{"C/ Alcala, nº 4, 2º B", 8.004, 50.003},
		{"Flat 2, 12 Alder Rd, London SE22 8AB", 8.002, 50},
		{"24 Alder Road East Dulwich", 8.004, 50},
		{"4 Alder Rd.", 8.0015, 50}, // mapped, and so not where it is interpolated
		{"2/33 Alder Road", 8.002, 50},
		{"42 Alder Road", 8.0025, 50},
		{"5 Alder Rd", 8.003, 50},
		{"7d Alder Road", 8.00475, 50},
		{"113 St Johns Ave", 8.004, 50.006},
		{"Muehlenstr. 5, Neudorf", 8.001, 50.004},
		{"Mühlenstrasse 5 55556", 8.003, 50.019},
		{"Altdorf, Mühlen Str. 5", 8.003, 50.019},
		{"Oberhof 6", 8.002, 50.004},
		{"3 rue du 8 mai, Paris", 8.001, 50.005},
		{"Maistr. 3", 8.001, 50.005},
		{"55556 Altdorf Mühlenstraße 5", 8.003, 50.019},
		{"Top floor flat 24 Alder Road SE22 8AB", 8.004, 50},
	} {
		checkAddress(t, files[i%3], towns[i%3], c.typed, [2]float64{c.lon, c.lat})
	}
	for typed, why := range map[string]string{
		"32 Alder Road":           "no place is called", // the other side from 31-35
		"28 Alder Road":           "no place is called",
		"Adler Road 22":           `are "22 Alder Road"`,
		"Alder Road, 99":          "no place is called",
		"Flat 2, Alder Road":      "no place is called",
		"12 Alder Road North":     "no place is called",
		"103 St John's Avenue":    "no place is called",
		"Mühlenstraße 6, Altdorf": "no place is called",
		"Mühlenstr. 5":            "2 places are called",
	} {
		program(t, data, "route", "--town", towns[0], "--from", "Start", "--to", typed).refuses(why)
	}
}

func TestPBFWithLocationsOnWaysOrAnUnknownBlock(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"locations-on-ways.osm.pbf", "unknown-block.osm.pbf"} {
		if length := routeFromStart(t, t.TempDir(), fileCase(name), "End").Length; math.Abs(length-295) > 5 { // a cyclist's own side is a little longer than the middle
			t.Errorf("%s: %.1f m, want 295", name, length)
		}
	}
	garbled := bytes.Replace(readCaseFile(t, fileCase("unknown-block.osm.pbf")), []byte("OSMData"), []byte("OSMDat`"), 1)
	program(t, t.TempDir(), "town", "info", writeCaseFile(t, "garbled.pbf", garbled)).refuses("damaged")
}

// patientIn adds a patient, and prepares commands about them in a town.
func patientIn(t *testing.T, town string) func(args ...string) *process {
	data := t.TempDir()
	program(t, data, "patient", "add", "A").succeeds()
	return func(args ...string) *process {
		if args[0] == "town" {
			return program(t, data, append(args, town, "--patient", "A")...)
		}
		return program(t, data, append(args, "--town", town, "--patient", "A")...)
	}
}

func TestAPanoramaWithNoEndMarkerIsPinned(t *testing.T) {
	t.Parallel()
	run, panorama := patientIn(t, fileCase("bilingual.osm")), readCaseFile(t, fileCase("panorama-trailer.jpg"))
	pin := func(picture []byte) *process {
		return run("landmark", "photo", "Putstraat 3", writeCaseFile(t, "photo.jpg", picture))
	}
	pin(panorama).succeeds()
	pin(append(bytes.Clone(panorama), "ftypmp42\xff\xda\x00\x08\xff\xc4\xff\xd8\xff\xd9"...)).succeeds()
	broken := bytes.Clone(panorama[:len(panorama)/2])
	pin(broken).refuses("damaged")
	pin(append(broken, make([]byte, 100_000)...)).refuses("damaged")
}

func TestASpecularGlossinessModelShowsItsDiffuseColour(t *testing.T) {
	t.Parallel()
	run, shot := patientIn(t, fileCase("bilingual.osm")), filepath.Join(t.TempDir(), "shot.png")
	needing := func(extension string) *process {
		model := strings.Replace(string(readCaseFile(t, fileCase("spec-gloss.gltf"))), `"extensionsRequired": [`, `"extensionsRequired": ["`+extension+`",`, 1)
		return run("landmark", "model", "Putstraat 3", writeCaseFile(t, "model.gltf", []byte(model)))
	}
	needing("KHR_draco_mesh_compression").refuses("no compression")
	needing("EXT_texture_webp").refuses("PNG or JPEG")
	if said := needing("KHR_materials_clearcoat").succeeds(); !strings.Contains(said, "lacks: KHR_materials_clearcoat.") {
		t.Errorf("it said %q", said)
	}
	run("landmark", "model", "Putstraat 3", fileCase("spec-gloss.gltf")).succeeds()
	run("town", "picture", "--at", "50,8.0014", "--towards", "Putstraat 3", "--size", "32x32", "-o", shot).succeeds()
	picture, err := png.Decode(bytes.NewReader(readCaseFile(t, shot)))
	if err != nil {
		t.Fatal(err)
	}
	if r, g, b, _ := picture.At(16, 16).RGBA(); r < 3*max(g, b) {
		t.Errorf("the model is %v, want red", picture.At(16, 16))
	}
}

func TestAHomeKeepsItsNameAndIsNotTheShopBelow(t *testing.T) {
	t.Parallel()
	run := patientIn(t, fileCase("addresses.osm"))
	// A colour is the cheapest edit, and reports which place the words found.
	finds := func(typed, want string) {
		t.Helper()
		if got := decoded[struct{ Place string }](t, run("landmark", "colour", typed, "red", "--json").succeeds()).Place; got != want {
			t.Errorf("%q finds %q, want %q", typed, got, want)
		}
	}
	run("landmark", "home", "2 St John's Ave").succeeds()
	finds("home", "Rose Cottage")

	run("landmark", "home", "Butcher").succeeds()
	finds("Rose Cottage", "Rose Cottage")
	finds("4 St John's Ave", "Home")
	finds("Home @50.005885,8.002", "Home")
	finds("A spot @50.005885,8.002", "Home")
	finds("Butcher @50.005885,8.002", "Butcher")

	run("landmark", "rename", "Butcher", "Joe's").succeeds()
	finds("Butcher", "Joe's")
	finds("Butcher, St John's Avenue", "Joe's")
}

// crossMap has no bounds, two streets of some degrees that cross at 0,0, and more.
func crossMap(t *testing.T, degrees float64, more string) string {
	return writeCaseFile(t, "cross.osm", fmt.Appendf(nil, `<osm version="0.6"><node id="1" lat="0" lon="0"/>
		<node id="2" lat="-%[1]f" lon="0"/><node id="3" lat="%[1]f" lon="0"/><node id="4" lat="0" lon="-0.001"/><node id="5" lat="0" lon="0.001"/>
		<node id="6" lat="0.0001" lon="0.0001"/><node id="7" lat="0.0001" lon="0.0002"/><node id="8" lat="0.0002" lon="0.0002"/>
		<way id="1"><nd ref="2"/><nd ref="1"/><nd ref="3"/><tag k="highway" v="residential"/></way>
		<way id="2"><nd ref="4"/><nd ref="1"/><nd ref="5"/><tag k="highway" v="residential"/></way>
		<way id="3"><nd ref="6"/><nd ref="7"/><nd ref="8"/><nd ref="6"/><tag k="building" v="yes"/></way>%s</osm>`, degrees/2, more))
}

func TestATownsAreaIsThatOfItsMap(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	const width = 0.2226 // km; a degree of latitude is 110.6 km
	for name, c := range map[string]struct {
		args []string
		km2  float64
	}{
		"one building, short streets":  {[]string{crossMap(t, 0.004, "")}, width * 0.442},
		"one building, a long street":  {[]string{crossMap(t, 0.05, "")}, width * 5.53},
		"a cut-out beyond the streets": {[]string{crossMap(t, 0.004, ""), "--around", "0,0", "--radius", "600"}, width * 0.442},
		"a cut-out beyond the bounds":  {[]string{crossMap(t, 0.05, `<bounds minlat="-0.002" maxlat="0.002" minlon="-0.001" maxlon="0.001"/>`), "--around", "0,0", "--radius", "600"}, width * 0.442},
		"a cut-out within the map":     {[]string{crossMap(t, 0.004, ""), "--around", "0,0", "--radius", "100"}, 0.04},
	} {
		said := program(t, data, append([]string{"town", "import", "--json", "-o", filepath.Join(data, "made.town")}, c.args...)...).succeeds()
		if got := decoded[towns.Info](t, said).AreaKm2; math.Abs(got-c.km2) > 0.02*c.km2+0.0005 {
			t.Errorf("%s: %.3f km², want %.3f", name, got, c.km2)
		}
	}
	far := `<node id="9" lat="0.3" lon="0"/><node id="10" lat="0.301" lon="0"/><way id="4"><nd ref="9"/><nd ref="10"/><tag k="highway" v="residential"/></way>`
	if said := program(t, data, "town", "info", crossMap(t, 0.004, far)).succeeds(); !strings.Contains(said, "Warning: street far from buildings, 1 (such as way/4)") {
		t.Errorf("it said:\n%s", said)
	}
}

func TestOverpassIsLeftAloneAfterA429AndA406IsARefusal(t *testing.T) {
	t.Parallel()
	fetching := func(reply http.HandlerFunc) (*process, *testenv.MapServer) {
		server := testenv.NewMapServer(t)
		server.Next("/api/interpreter", reply)
		return program(t, t.TempDir(), "town", "fetch", "48,0", "--server", server.URL, "--keep", "Lane"), server
	}
	for retryAfter, want := range map[string]string{"1": "in 30 s", "": "in 30 s", "75": "in 75 s"} {
		run, server := fetching(testenv.Reply(http.StatusTooManyRequests, "", "Retry-After", retryAfter))
		run.Stderr = nil
		said, err := run.StderrPipe()
		if err != nil {
			t.Fatal(err)
		}
		run.start()
		lines := bufio.NewScanner(said)
		for lines.Scan() && !strings.Contains(lines.Text(), "is busy") {
		}
		run.Process.Kill()
		run.Wait()
		if asked := server.Requests(); !strings.Contains(lines.Text(), want) || len(asked) != 1 || !strings.Contains(asked[0].Question, `relation["type"="associatedStreet"]`) {
			t.Errorf("Retry-After %q: it said %q, having asked %+v", retryAfter, lines.Text(), asked)
		}
	}
	run, server := fetching(testenv.Reply(http.StatusNotAcceptable, ""))
	err := run.start().Wait()
	if said := run.stderr.String(); err == nil || !strings.Contains(said, "refusal") || strings.Contains(said, "try again") || len(server.Requests()) != 1 {
		t.Errorf("it ended with %v, and said:\n%s", err, said)
	}
}
