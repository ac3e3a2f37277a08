package main

import (
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"pedal/internal/library"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/scene/shop/layouts"
	"pedal/internal/testenv"
	"pedal/internal/testenv/browser"
	"pedal/internal/tilecache"
	"pedal/internal/towns"
	"pedal/world/market"
)

// desk is a therapist at the pages that have a map to work on.
type desk struct {
	*browser.Tab
	testing.TB
	console *runningConsole
}

func openDesk(t testing.TB) *desk {
	return &desk{browser.Start(t), t, openConsole(t)}
}

func (d *desk) visit(page string) { d.Open(d.console.at(page)) }

func (d *desk) text(selector string) string {
	return browser.Eval[string](d.Tab, fmt.Sprintf(`document.querySelector(%q).innerText`, selector))
}

func (d *desk) search(label, place string) {
	d.Fill(label, place)
	d.Press(kb.Enter)
}

func (d *desk) middleOf(selector string) (x, y float64) {
	box := d.Box("$" + selector)
	return box[0] + box[2]/2, box[1] + box[3]/2
}

// onRoute is a pixel about half way along the blue that the map has drawn.
func (d *desk) onRoute() (x, y float64) {
	at := browser.Eval[[2]float64](d.Tab, `new Promise(requestAnimationFrame).then(() => {
		const canvas = document.querySelector("#map canvas + canvas"), {left, top} = canvas.getBoundingClientRect(), blue = [];
		const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
		pixels.forEach((pixel, i) => pixel === 0xffd06f1f && blue.push(i));
		const middle = blue[blue.length >> 1];
		return [left + middle % canvas.width, top + Math.floor(middle / canvas.width)];
	})`)
	return at[0], at[1]
}

// look waits for a picture that Pedal draws, in the long form only: it is slow with no GPU.
func (d *desk) look(button, name string) {
	if testenv.Long() {
		d.Click(button)
		d.Until(`document.querySelector("#viewer img:not([hidden])")?.naturalWidth === 960`)
		d.Judge(name)
		d.Press(kb.Escape)
	}
}

func TestTownsRoutesAndLayoutsInTheConsole(t *testing.T) {
	cache := t.TempDir()
	t.Setenv(tilecache.Variable, cache)
	d := openDesk(t)
	for _, command := range []string{"patient add P01", "plan new Usual", "plan give Usual P01"} {
		program(t, d.console.data, strings.Fields(command)...).succeeds()
	}
	d.fetchTown()
	if cached, _ := os.ReadDir(cache); len(cached) == 0 {
		t.Error("the fetched town's scenery is not cached")
	}
	for _, part := range []func(){d.cutTown, d.markBuildings, d.drawRoute, d.findAndCompare, d.changeStreets, d.editLayout, d.importLayout} {
		part()
	}
}

func (d *desk) fetchTown() {
	d.console.maps.Next(searchPath, testenv.Reply(http.StatusOK, `[]`), testenv.Reply(http.StatusOK,
		`[{"lat":"10","lon":"10","name":"Far","display_name":"Short Lane, <b>Far</b>"},{"lat":"48","lon":"0","name":"Short Lane","display_name":"Short Lane, Testham"}]`))
	d.console.maps.Next(mapPath, testenv.Reply(http.StatusOK, `<osm version="0.6"><node id="1" lat="48"`))
	d.visit("/towns")
	d.search("Place", "Shrot Lane")
	if asked := d.console.maps.Requests(); len(asked) > 0 {
		d.Fatalf("before the box was ticked, it sent %+v", asked)
	}
	d.Click("I agree")
	d.Click("Search")
	d.See("knows no place")
	d.search("Place", "Short Lane")
	d.See("Short Lane, <b>Far</b>")
	d.Click("Short Lane, Testham")
	d.Judge("towns")
	d.Click("Fetch the map")
	d.See("did not send a whole map")
	d.Click("Fetch the map")
	d.See("Short Lane is ready", "Buildings 1 ", "OpenStreetMap contributors")
	d.Judge("town-account")
}

func (d *desk) cutTown() {
	d.visit("/towns")
	d.Upload(testenv.LaneMap())
	d.Fill("Round this address", "--output=elsewhere")
	d.Click("Make the town")
	d.See("Nothing in the map is called")
	d.Fill("Round this address", "cafe noel")
	d.Fill("$#import [name=name]", "../up")
	d.Click("Make the town")
	d.See("cannot be the name of a town")
	d.Fill("$#import [name=name]", "Café & Co")
	d.Click("Make the town")
	d.See("Café & Co is ready")

	d.Click("Towns")
	d.Click("Delete Café & Co")
	d.Click("Delete")
	d.See("Deleted Café & Co")
	d.visit("/towns/town?town=&tab=streets")
	d.Click("Make a copy")
	d.See("Correct the map")
	if names, _ := library.Towns(d.console.data).Names(); !slices.Equal(names, []string{"My Millbrook", "Short Lane"}) {
		d.Errorf("the library holds %q", names)
	}
}

const ownTown = "?town=My+Millbrook&patient=P01"

func (d *desk) markBuildings() {
	const name = `--<i>Gran's</i>`
	other := &desk{Tab: d.Another(), TB: d.TB, console: d.console}
	for _, tab := range []*desk{other, d} {
		tab.Front()
		tab.visit("/towns/town" + ownTown)
		tab.See("None yet")
		tab.search("Click a building", "15 Orchard Lane")
	}
	d.Click("Mark as home")
	d.See("Undo")
	d.Choose("Walls", "yellow")
	d.Click("Paint it")
	d.See("Painted: walls yellow")
	d.look("See it as the rider will", "town")

	photo := filepath.Join(d.TempDir(), "front.png")
	file, _ := os.Create(photo)
	d.Click("Pin a photograph")
	d.Upload(photo)
	d.Click("Pin it")
	d.See("“front.png”")
	file.Write(housePicture())
	file.Close()
	d.Upload(testenv.LaneMap()) // a browser refuses a file that changed after it was chosen
	d.Upload(photo)
	d.straighten()
	d.Click("Undo: Photograph")
	d.Click("Undo")
	d.Until(`document.querySelectorAll("#landmarks li").length === 2`)
	d.search("Click a building", "Bakery")
	d.search("What P01 calls it", name)
	d.See("Named: " + name)
	d.Judge("town-buildings")

	other.Front()
	other.search("What P01 calls it", "Stale")
	other.See("changed in another tab")
	if other.Value("What P01 calls it") != "Stale" {
		d.Error("the refused form lost its words")
	}
	d.Front()
}

func (d *desk) planned() planning.RouteStock {
	stock, err := planning.StockOfRoutes(recordsIn(d.TB, d.console.data), "P01")
	if err != nil {
		d.Fatal(err)
	}
	return stock
}

// figuresChange does something that must change the route's figures, and gives the new ones.
func (d *desk) figuresChange(do func()) string {
	d.Helper()
	browser.Eval[string](d.Tab, `window.before = document.querySelector("#planned dl").textContent`)
	do()
	d.Until(`settled() && document.querySelector("#planned:not([hidden]) dl").textContent !== before`)
	return d.text("#planned dl")
}

// straighten puts the corners of housePicture on the home, and then adjusts them.
func (d *desk) straighten() {
	d.See("Put each ring on a corner")
	photo := d.Box("$#corners img")
	drag := func(corner string, across, down float64) {
		x, y := d.Middle(corner)
		d.Drag(x, y, photo[0]+photo[2]*across/100, photo[1]+photo[3]*down/100)
	}
	pinned := func() *towns.Shown {
		d.Until(`document.querySelector("#corners").hidden`)
		return browser.Eval[*towns.Shown](d.Tab, `fetch("/towns/edits" + location.search).then((r) => r.json()).then(({landmarks}) => landmarks[2].photo)`)
	}
	const first, third, fourth = "$.corner:nth-of-type(1)", "$.corner:nth-of-type(3)", "$.corner:nth-of-type(4)"
	drag(third, 30, 90) // the bottom two change places
	drag(fourth, 80, 95)
	drag(first, 66, 75)
	d.See("These are not the four corners")
	d.Click("Pin it")
	d.See("corner lies between the other three")
	drag(first, 25, 45)
	d.Press(kb.Tab + kb.ArrowLeft + kb.ArrowLeft)
	d.Judge("town-corners")
	d.Click("Pin it")
	if c := pinned().Corners; math.Hypot(c[0][0]-25, c[0][1]-45) > 0.5 || c[1] != [2]float64{79, 41} || c[2][0] < c[3][0] {
		d.Errorf("its corners are %v", c)
	}
	d.See("Their door is drawn over the photograph")

	d.Click("Adjust: Photograph")
	d.See("Put each ring on a corner")
	drag("Top right corner", 79, 5)
	d.Choose("Where that door is", "30")
	d.Click("Save the change")
	if shown := pinned(); math.Abs(shown.Corners[0][0]-25) > 0.5 || shown.Corners[1][1] > 6 {
		d.Errorf("adjusted, its corners are %v", shown.Corners)
	}
	d.See("There seems to be sky in it")
	d.Click("Undo: Door: placed")
	d.Click("Undo")
	d.Until(`document.querySelectorAll("#landmarks li").length === 3`)
}

func (d *desk) drawRoute() {
	d.visit("/routes" + ownTown)
	d.Box("The end: Home")
	direct := d.figuresChange(func() { d.search("Start", "Station") })
	x, y := d.onRoute()
	d.figuresChange(func() { d.Drag(x, y, x+260, y+40) })
	d.See("It turns back at Park Road")
	if undone := d.figuresChange(func() { d.Click("Undo") }); undone != direct {
		d.Errorf("one undo of a drag gave %q, want %q", undone, direct)
	}
	dragged := d.figuresChange(func() { d.Drag(x, y, x+270, y-60) })
	d.Judge("routes")
	d.look("Turn by turn", "routes-preview")
	d.Click("Add to the plan of P01")
	d.See("The route is in the plan", "Station to Home via ")
	d.Judge("routes-saved")
	if way := d.planned().Planned; len(way) != 1 || len(way[0].Via) != 1 || strings.Contains(d.text("#own-routes"), "@") {
		d.Errorf("the plan has %+v, shown as %q", way, d.text("#own-routes"))
	}

	d.Click("Draw")
	d.Click("Clear")
	d.Click("Saved")
	d.Click("Show Station to Home")
	d.Box("$.map-marker.via")
	if d.text("#planned dl") != dragged {
		d.Errorf("the kept route is %q, and the drawn one was %q", d.text("#planned dl"), dragged)
	}
	d.Click("$.map-marker.via")
	if keyed := d.figuresChange(func() { d.Press(kb.Delete) }); keyed != direct {
		d.Errorf("with its stop deleted it is %q, want %q", keyed, direct)
	}
}

func (d *desk) findAndCompare() {
	d.Click("By grade")
	d.Choose("Grade", "1")
	d.Click("Find routes")
	d.See("of grade 1")
	d.Judge("routes-graded")
	d.figuresChange(func() { d.Click("Use the route from") })
	d.See("1 of 5")
	d.Click("Searches")
	d.Click("A*")
	d.Judge("routes-searches")
}

func (d *desk) changeStreets() {
	d.visit("/routes?town=My+Millbrook")
	d.Box("The end: Home")
	whole := func() { d.Click("Show all of it") }
	open := d.figuresChange(func() { d.search("Start", "Station") })
	whole()
	x, y := d.onRoute()
	d.search("Name", "Errand")
	d.See("Saved Errand")

	d.visit("/towns/town?town=My+Millbrook&tab=streets")
	d.See("None yet")
	d.ClickAt(x, y)
	d.Click("Close the street")
	d.See("Closed ")
	d.Click("Open a path")
	d.ClickAt(x+2, y+2)
	d.ClickAt(x+320, y-100)
	d.Click("Open the path")
	d.See("begin and end it on a street")
	d.Click("Start again")
	d.ClickAt(x-83, y-17)
	d.ClickAt(x-55, y-70)
	d.Fill("The path's name", "The alley")
	d.Click("Open the path")
	d.See("Opened The alley")
	d.Judge("town-streets")

	d.Click("Draw a route")
	d.Box("The start: Station") // what was drawn outlives the change
	d.Until(`settled() && document.querySelector("#planned:not([hidden])")`)
	if d.text("#planned dl") == open {
		d.Errorf("with its street closed the route is still %q", open)
	}
}

func (d *desk) shelf(name string) market.Shelf {
	draft, err := layouts.Open(d.console.data, "Quiet")
	if err != nil {
		d.Fatal(err)
	}
	return draft.Layout.Shelves[slices.IndexFunc(draft.Layout.Shelves, func(s market.Shelf) bool { return s.Name == name })]
}

func (d *desk) editLayout() {
	const things = "The thing to change"
	d.visit("/layouts")
	d.Judge("layouts")
	d.search("Name", "Quiet")
	d.See("No problems")
	other := &desk{Tab: d.Another(), TB: d.TB, console: d.console}
	other.visit("/layouts/edit?layout=Quiet")
	other.Front()
	other.Choose(things, "Fruit")
	other.Click("Remove")

	d.Front()
	d.Choose(things, "Aisle 2")
	d.search("East, m", "6")
	d.See("too narrow")
	d.Judge("layout")
	d.Click("Undo")
	d.See("No problems")
	d.Click("Door")
	d.Press(kb.Delete)
	d.Choose(things, "Offers")
	d.Click("Turn")
	d.Choose("Front", "Fruit")
	d.Click("Copy")
	d.Press(kb.ArrowRight + kb.ArrowRight)
	d.Click("Shelf")
	x, y := d.middleOf(".map-surface")
	d.Drag(x, y, x+40, y)
	d.Fill("$#fields [name=Name]", `"New" <b>`+kb.Tab)
	d.visit("/supermarket")
	d.Click("Not saved: the layout Quiet")
	d.See("unsaved changes are still here")
	d.Click("Save")
	d.See("Saved Quiet")
	offers, copied, added := d.shelf("Offers"), d.shelf("Offers 2"), d.shelf(`'New' <b>`)
	if offers.Facing != market.South || offers.Goods[market.Front] != "fruit" || copied.Goods != offers.Goods ||
		math.Abs(copied.At.X-offers.At.X-0.2) > 1e-6 || added.At.X < 17 {
		d.Errorf("saved %+v, its copy %+v, and the new %+v", offers, copied, added)
	}

	other.Front()
	other.Click("Save")
	other.See("changed or deleted elsewhere")
	other.search("$#save [name=name]", "Quiet too")
	other.See("Saved Quiet too")
	other.look("See inside", "layout-inside")
	d.Front()
	d.shelf("Fruit")
}

func (d *desk) importLayout() {
	d.Click("All layouts")
	d.Click("Export Quiet too")
	exported := d.Downloaded("Quiet too.layout")
	d.Upload(testenv.LaneMap())
	d.Click("Import it")
	d.See("this is not a layout file")
	d.Upload(exported)
	d.Click("Import it")
	d.See("already a layout")
	d.search("$#import-layout [name=name]", "Back again")
	d.See("No problems")
}

// BenchmarkDraggedRoute times, in Chromium, from each move of the mouse to the frame that shows the new route.
func BenchmarkDraggedRoute(b *testing.B) {
	for _, town := range []struct{ file, from, to string }{
		{"uk-london-east-dulwich.osm.gz", "The Fox on the Hill", "Blackbird Bakery"}, {"uk-london-clerkenwell.osm.pbf", "J & A Cafe", "The Pregnant Man"}, {"it-cesena.osm.pbf", "San Domenico", "Santa Maria della Speranza"},
	} {
		b.Run(town.file, func(b *testing.B) {
			path, d := testenv.Data(b, "osm/"+town.file)[0], openDesk(b)
			_, err := towns.Import(b.Context(), towns.ImportOptions{Data: d.console.data, Map: path, Destination: towns.Destination{Keep: "Town"}})
			if err != nil {
				b.Fatal(err)
			}
			d.visit("/routes")
			d.search("Start", town.from)
			d.Box("The start")
			b.Log(strings.Fields(d.figuresChange(func() { d.search("End", town.to) })))
			var took []float64
			for b.Loop() {
				x, y := d.onRoute()
				browser.Eval[bool](d.Tab, `new Promise((rested) => setTimeout(() => (performance.clearMeasures(), rested(true)), 500))`)
				d.figuresChange(func() { d.Sweep(x, y, x+90, y-90, 40) })
				took = append(took, browser.Eval[[]float64](d.Tab, `performance.getEntriesByName("route redrawn").map((entry) => entry.duration)`)...)
				d.figuresChange(func() { d.Click("Undo") })
			}
			slices.Sort(took)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(took[len(took)/2], "median-ms")
			b.ReportMetric(took[len(took)*95/100], "p95-ms")
			b.ReportMetric(took[len(took)-1], "worst-ms")
		})
	}
}

func TestThePageFindsAddressesAsPeopleTypeThem(t *testing.T) {
	d := openDesk(t)
	for file, typed := range map[string][2]string{"address-spelling": {"Hauptstr. 5, Neudorf", "Hauptstraße"}, "interpolation": {"12 Alder Rd", "12 Alder Road"}} {
		program(t, d.console.data, "town", "import", filepath.Join("testdata", "cases", file+".osm"), "--keep", file).succeeds()
		d.visit("/routes?town=" + file)
		d.Until(`document.querySelector("#map canvas")`)
		d.search("End", typed[0])
		d.Until(fmt.Sprintf(`[...document.querySelectorAll(".place-box input")].some(({ value }) => value.includes(%q))`, typed[1]))
	}
}
