package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pedal/internal/record"
	"pedal/internal/scene/ride"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/session"
	"pedal/internal/therapy"
	"pedal/internal/towns"
	"pedal/world/town"
)

// mostStops bounds the work of one route.
const mostStops = 30

func (c *Console) routeRoutes() {
	c.handle("GET /routes", shows("Routes", "routes", c.routesPage))
	c.handle("POST /routes/plan", answers(c.planRoute))
	c.handle("GET /routes/draft", answers(c.readDraft))
	c.handle("POST /routes/draft/clear", c.accepts(c.clearDraft))
	c.handle("GET /routes/kept", answers(c.showKept))
	c.handle("GET /routes/affected", answers(c.affectedRoutes))
	c.handle("POST /routes/find", answers(c.findRoutes))
	c.handle("POST /routes/compare", answers(c.compareSearches))
	c.handle("POST /routes/watch", c.accepts(c.watchRoute))
	c.handle("POST /routes/save", c.accepts(c.saveRoute))
	c.handle("POST /routes/give", c.accepts(c.giveRoute))
	c.handle("POST /routes/forget", c.accepts(c.forgetRoute))
}

type routesView struct {
	townChoice
	planning.RouteStock
}

func (c *Console) routesPage(r *http.Request) (shown page[routesView], err error) {
	choice, err := c.townChoice(r)
	if err != nil {
		return shown, err
	}
	stock, err := planning.StockOfRoutes(c.store, choice.Code)
	if err == nil && !r.URL.Query().Has("town") {
		choice.Name, err = c.likeliestTown(choice, stock.Planned, r.URL.Query()["else"])
	}
	return page[routesView]{"Routes", routesView{choice, stock}}, err
}

// likeliestTown is where a patient lives. Failing that it is the town of their
// latest route, the one that the page showed before, or the library's first.
func (c *Console) likeliestTown(choice townChoice, planned []record.Journey, before []string) (string, error) {
	all := append(slices.Clone(choice.Towns), "")
	var likely []string
	for _, way := range slices.Backward(planned) {
		likely = append(likely, choice.libraryName(way))
	}
	likely = slices.DeleteFunc(append(likely, before...), func(name string) bool { return !slices.Contains(all, name) })
	likely = append(likely, all...)
	if name, found, err := towns.HomeTown(c.store, choice.Code, likely); found || err != nil {
		return name, err
	}
	return likely[0], nil
}

// libraryName is the town that a route is shown in. One from a file goes with the library's town of the same name.
func (choice townChoice) libraryName(way record.Journey) string {
	if way.Source == "" && way.RouteKey != "" || slices.Contains(choice.Towns, way.Source) {
		return way.Source
	}
	return way.Town.Name
}

// listedRoute is a kept route, as the page lists it.
type listedRoute struct {
	record.Journey
	Words string
	Here  bool // it is in the town that is shown
}

// Listed describes a route.
func (d routesView) Listed(j record.Journey) listedRoute {
	return listedRoute{j, towns.JourneyTitle(j.From, j.To, j.Via), d.libraryName(j) == d.Name}
}

// findKept finds one of the clinic's routes, or of a patient's plan, as that patient would ride it.
func (c *Console) findKept(code, id string) (record.Journey, error) {
	stock, err := planning.StockOfRoutes(c.store, code)
	ways := stock.Planned
	for _, saved := range stock.Saved {
		ways = append(ways, saved.Journey)
	}
	for _, way := range ways {
		if strconv.FormatInt(way.ID, 10) == id {
			return planning.ForPatient(c.store, code, way)
		}
	}
	return record.Journey{}, cmp.Or(err, errors.New("that route is no longer kept: reload the page"))
}

// keptLine is a kept route's own line, with the names of its stops.
type keptLine struct {
	*towns.Route
	Names       []string `json:"names"`
	FewestTurns bool     `json:"fewest_turns"`
}

func (c *Console) showKept(r *http.Request) (shown keptLine, err error) {
	way, err := c.findKept(r.FormValue("patient"), r.FormValue("kept"))
	if err != nil {
		return shown, withoutPositions(err)
	}
	for _, stop := range way.Stops {
		shown.Names = append(shown.Names, town.Plain(stop.Name))
	}
	shown.FewestTurns = way.FewestTurns
	shown.Route, err = towns.DescribeKept(c.store, way)
	return shown, err
}

// affectedRoutes lists a patient's routes that are out of date, and everyone's that a town's streets have affected.
func (c *Console) affectedRoutes(r *http.Request) (review planning.Review, err error) {
	t, err := c.whoseTown(r)
	if err == nil && t.Code != "" {
		review, err = planning.ReviewPatient(c.store, t.Code)
	}
	if err != nil {
		return review, err
	}
	others, err := planning.ReviewStreets(c.store, t.Town)
	for _, affected := range others.Affected {
		if !strings.EqualFold(affected.Code, t.Code) {
			review.Affected = append(review.Affected, affected)
		}
	}
	return review, err
}

const degrees = `-?\d+\.\d+,-?\d+\.\d+`

var afterLabel, position = regexp.MustCompile(` @` + degrees), regexp.MustCompile(`"?` + degrees + `"?`)

// withoutPositions spares a therapist the latitude and longitude of what they clicked.
func withoutPositions(err error) error {
	if err == nil || !position.MatchString(err.Error()) {
		return err
	}
	return errors.New(position.ReplaceAllString(afterLabel.ReplaceAllString(err.Error(), ""), "that spot"))
}

func checkJourney(j towns.JourneyOptions) error {
	switch {
	case j.From == "" || j.To == "":
		return errors.New("the route is not drawn yet: choose its start and its end")
	case len(j.Via) > mostStops:
		return fmt.Errorf("a route can pass %d chosen spots: remove some", mostStops)
	}
	return nil
}

func (c *Console) readJourney(r *http.Request) (whoseTown, towns.JourneyOptions, error) {
	t, noTown := c.whoseTown(r)
	j, err := readJSON[towns.JourneyOptions](r, formLimit)
	return t, j, cmp.Or(noTown, err, checkJourney(j))
}

func (c *Console) planRoute(r *http.Request) (*towns.Route, error) {
	t, j, err := c.readJourney(r)
	if err != nil {
		return nil, err
	}
	open, err := c.towns.Open(t.PatientTown)
	if err != nil {
		return nil, err
	}
	if err := c.keepDraft(t, open, j); err != nil {
		return nil, err
	}
	planned, err := open.Route(j)
	return planned, withoutPositions(err)
}

type gradeWanted struct {
	To    string
	Grade int
	Round uint64 // each gives other routes
}

func (c *Console) findRoutes(r *http.Request) (*towns.Routes, error) {
	const offered = 5
	wanted, err := readJSON[gradeWanted](r, formLimit)
	if err != nil {
		return nil, err
	}
	open, err := c.openTown(r)
	if err != nil {
		return nil, err
	}
	found, err := open.FindRoutes(towns.FindRoutesOptions{To: wanted.To, Grade: wanted.Grade, Count: offered, Seed: c.seed + wanted.Round})
	return found, withoutPositions(err)
}

func (c *Console) compareSearches(r *http.Request) (*towns.Comparison, error) {
	t, j, err := c.readJourney(r)
	if err != nil {
		return nil, err
	}
	args := []string{"route", "compare", "--town=" + t.Town, "--patient=" + t.Code, "--from=" + j.From, "--to=" + j.To}
	for _, via := range j.Via {
		args = append(args, "--via="+via)
	}
	compared, err := runChild[*towns.Comparison](r.Context(), c, nil, args...)
	return compared, withoutPositions(err)
}

// drawnRoute is the route that a form carries: a kept one that the page shows, or one by its places.
func (c *Console) drawnRoute(f *form) (whoseTown, planning.RouteChoice, error) {
	t, err := c.whoseTown(f.Request)
	if err != nil {
		return t, planning.RouteChoice{}, err
	}
	if id := f.text("kept"); id != "" {
		way, err := c.findKept(t.Code, id)
		if err == nil && way.RouteKey != f.text("key") {
			err = planning.ErrNotShown
		}
		return t, planning.RouteChoice{Kept: []record.Journey{way}}, err
	}
	j := towns.JourneyOptions{From: f.text("from"), To: f.text("to"), Via: f.values["via"], FewestTurns: f.ticked("fewest")}
	return t, planning.RouteChoice{Town: t.Town, JourneyOptions: j, Shown: f.text("key"), ShownHome: f.ticked("home")}, checkJourney(j)
}

// watchRoute has a simulated rider ride it. A patient's route shows their home,
// so that ride goes in their record, marked as simulated, and is erased with it.
func (c *Console) watchRoute(f *form) (done, error) {
	t, drawn, err := c.drawnRoute(f)
	if err != nil {
		return done{}, err
	}
	o := ride.Options{Town: t.Town, JourneyOptions: drawn.JourneyOptions, Phase: therapy.Train}
	o.Options = session.Options{Patient: t.Code, Simulated: string(ridesim.Perfect), Seed: c.seed}
	if len(drawn.Kept) > 0 {
		o.Stored = &drawn.Kept[0]
	}
	return c.startJob(f, "Preparing the ride…", func(ctx context.Context, _ func(string)) (done, error) {
		return done{Say: "A simulated rider is riding it in the rider's window. Stop, at the top, ends the ride.", Stay: true}, withoutPositions(c.station.Start(ctx, o))
	})
}

func (c *Console) saveRoute(f *form) (done, error) {
	t, drawn, err := c.drawnRoute(f)
	if err != nil {
		return done{}, err
	}
	saved, err := planning.SaveChosen(c.store, f.text("name"), drawn)
	return done{Say: "Saved " + saved.Name + ".", Go: t.Address("/routes") + "&tab=kept"}, withoutPositions(err)
}

func (c *Console) giveRoute(f *form) (done, error) {
	t, drawn, err := c.drawnRoute(f)
	if err != nil {
		return done{}, err
	}
	_, err = planning.AddRoutes(planning.Options{Store: c.store, Code: t.Code}, drawn)
	return done{Say: "The route is in the plan of " + t.Code + ".", Go: t.Address("/routes") + "&tab=kept"}, withoutPositions(err)
}

func (c *Console) forgetRoute(f *form) (done, error) {
	gone, err := planning.ForgetRoute(c.store, f.text("name"))
	return done{Say: "Deleted " + gone.Name + "."}, err
}
