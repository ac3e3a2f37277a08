package townpages

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"pedal/internal/console/desktop"
	"pedal/internal/console/plain"
	"pedal/internal/console/web"
	"pedal/internal/record"
	"pedal/internal/scene/ride"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/session"
	"pedal/internal/therapy"
	"pedal/internal/towns"
	"pedal/navigation/route"
	"pedal/world/town"
)

// mostStops bounds the work of one route.
const mostStops = 30

func (c *pages) routeRoutes() {
	c.Handle("GET /routes", web.Shows(c.Server, "Routes", "routes", c.routesPage))
	c.Handle("POST /routes/plan", web.Answers(c.planRoute))
	c.Handle("GET /routes/draft", web.Answers(c.readDraft))
	c.Handle("POST /routes/draft/clear", c.Accepts(c.clearDraft))
	c.Handle("GET /routes/kept", web.Answers(c.showKept))
	c.Handle("GET /routes/affected", web.Answers(c.affectedRoutes))
	c.Handle("POST /routes/find", web.Answers(c.findRoutes))
	c.Handle("POST /routes/compare", web.Answers(c.compareSearches))
	c.Handle("POST /routes/watch", c.Accepts(c.watchRoute))
	c.Handle("POST /routes/save", c.Accepts(c.saveRoute))
	c.Handle("POST /routes/give", c.Accepts(c.giveRoute))
	c.Handle("POST /routes/forget", c.Accepts(c.forgetRoute))
}

type routesView struct {
	townChoice
	planning.RouteStock
	Travel planning.Travel // the patient's
}

func (c *pages) routesPage(r *http.Request) (shown web.Page[routesView], err error) {
	choice, err := c.townChoice(r)
	if err != nil {
		return shown, err
	}
	travel, err := planning.TravelOf(c.Store, choice.Code, planning.Travel{})
	if err != nil {
		return shown, err
	}
	stock, err := planning.StockOfRoutes(c.Store, choice.Code)
	if err == nil && !r.URL.Query().Has("town") {
		choice.Name, err = c.likeliestTown(choice, stock.Planned, r.URL.Query()["else"])
	}
	return web.Page[routesView]{Title: "Routes", Data: routesView{choice, stock, travel}}, err
}

// likeliestTown is where a patient lives. Failing that it is the town of their
// latest route, the one that the page showed before, or the library's first.
func (c *pages) likeliestTown(choice townChoice, planned []record.Journey, before []string) (string, error) {
	all := append(slices.Clone(choice.Towns), "")
	var likely []string
	for _, way := range slices.Backward(planned) {
		likely = append(likely, choice.libraryName(way))
	}
	likely = slices.DeleteFunc(append(likely, before...), func(name string) bool { return !slices.Contains(all, name) })
	likely = append(likely, all...)
	if name, found, err := towns.HomeTown(c.Store, choice.Code, likely); found || err != nil {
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
func (c *pages) findKept(code, id string) (record.Journey, error) {
	stock, err := planning.StockOfRoutes(c.Store, code)
	ways := stock.Planned
	for _, saved := range stock.Saved {
		ways = append(ways, saved.Journey)
	}
	for _, way := range ways {
		if strconv.FormatInt(way.ID, 10) == id {
			return planning.ForPatient(c.Store, code, way)
		}
	}
	return record.Journey{}, cmp.Or(err, errors.New("that route is no longer kept: reload the page"))
}

// keptLine is a kept route's own line, with the names of its stops.
type keptLine struct {
	*towns.Route
	Names       []string `json:"names"`
	FewestTurns bool     `json:"fewest_turns"`
	Quietest    bool     `json:"quietest"`
	NoSteps     bool     `json:"no_steps"`
}

func (c *pages) showKept(r *http.Request) (shown keptLine, err error) {
	way, err := c.findKept(r.FormValue("patient"), r.FormValue("kept"))
	if err != nil {
		return shown, plain.WithoutPositions(err)
	}
	for _, stop := range way.Stops {
		shown.Names = append(shown.Names, town.Plain(stop.Name))
	}
	shown.FewestTurns, shown.Quietest, shown.NoSteps = way.FewestTurns, way.Quietest, way.NoSteps
	shown.Route, err = towns.DescribeKept(c.Store, way)
	return shown, err
}

// affectedRoutes lists a patient's routes that are out of date, and everyone's that a town's streets have affected.
func (c *pages) affectedRoutes(r *http.Request) (review planning.Review, err error) {
	t, err := c.whoseTown(r)
	if err == nil && t.Code != "" {
		review, err = planning.ReviewPatient(c.Store, t.Code)
	}
	if err != nil {
		return review, err
	}
	others, err := planning.ReviewStreets(c.Store, t.Town)
	for _, affected := range others.Affected {
		if !strings.EqualFold(affected.Code, t.Code) {
			review.Affected = append(review.Affected, affected)
		}
	}
	return review, err
}

func checkJourney(j towns.JourneyOptions) error {
	switch {
	case j.From == "" || j.To == "":
		return errors.New("the route is not drawn yet: choose its start and its end")
	case j.As != "" && j.As != route.Walker && j.As != route.Cyclist:
		return fmt.Errorf("%.20q is no way of travelling: choose a walker or a cyclist", j.As)
	case len(j.Via) > mostStops:
		return fmt.Errorf("a route can pass %d chosen spots: remove some", mostStops)
	}
	return nil
}

func (c *pages) readJourney(r *http.Request) (whoseTown, towns.JourneyOptions, error) {
	t, noTown := c.whoseTown(r)
	j, err := web.ReadJSON[towns.JourneyOptions](r, web.FormLimit)
	return t, j, cmp.Or(noTown, err, checkJourney(j))
}

// forPatient completes a journey from the patient's way of travelling, as it is at this moment.
func (t whoseTown) forPatient(j towns.JourneyOptions) (towns.JourneyOptions, error) {
	travel, err := planning.TravelOf(t.Store, t.Code, planning.Travel{As: j.As, NoSteps: j.NoSteps})
	j.As, j.NoSteps = travel.As, travel.NoSteps
	return j, err
}

func (c *pages) planRoute(r *http.Request) (*towns.Route, error) {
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
	if j, err = t.forPatient(j); err != nil {
		return nil, err
	}
	planned, err := open.Route(j)
	return planned, plain.WithoutPositions(err)
}

type gradeWanted struct {
	planning.Travel
	To    string
	Grade int
	Round uint64 // each gives other routes
}

func (c *pages) findRoutes(r *http.Request) (*towns.Routes, error) {
	const offered = 5
	wanted, err := web.ReadJSON[gradeWanted](r, web.FormLimit)
	if err != nil {
		return nil, err
	}
	open, err := c.openTown(r)
	if err != nil {
		return nil, err
	}
	travel, err := planning.TravelOf(c.Store, r.URL.Query().Get("patient"), wanted.Travel)
	if err != nil {
		return nil, err
	}
	found, err := open.FindRoutes(towns.FindRoutesOptions{
		To: wanted.To, Grade: wanted.Grade, Count: offered, Seed: c.Seed + wanted.Round, As: travel.As, NoSteps: travel.NoSteps,
	})
	return found, plain.WithoutPositions(err)
}

func (c *pages) compareSearches(r *http.Request) (*towns.Comparison, error) {
	t, j, err := c.readJourney(r)
	if err != nil {
		return nil, err
	}
	args := []string{"route", "compare", "--town=" + t.Town, "--patient=" + t.Code, "--from=" + j.From, "--to=" + j.To}
	for _, via := range j.Via {
		args = append(args, "--via="+via)
	}
	compared, err := desktop.RunChild[*towns.Comparison](r.Context(), c.Program, nil, args...)
	return compared, plain.WithoutPositions(err)
}

// drawnRoute is the route that a form carries: a kept one that the page shows, or one by its places.
func (c *pages) drawnRoute(f *web.Form) (whoseTown, planning.RouteChoice, error) {
	t, err := c.whoseTown(f.Request)
	if err != nil {
		return t, planning.RouteChoice{}, err
	}
	if id := f.Text("kept"); id != "" {
		way, err := c.findKept(t.Code, id)
		if err == nil && way.RouteKey != f.Text("key") {
			err = planning.ErrNotShown
		}
		return t, planning.RouteChoice{Kept: []record.Journey{way}}, err
	}
	j, err := t.forPatient(towns.JourneyOptions{
		From: f.Text("from"), To: f.Text("to"), Via: f.Values["via"], FewestTurns: f.Ticked("fewest"), Quietest: f.Ticked("quietest"),
		As: route.Traveller(f.Text("as")), NoSteps: f.Ticked("nosteps"),
	})
	return t, planning.RouteChoice{Town: t.Town, JourneyOptions: j, Shown: f.Text("key"), ShownHome: f.Ticked("home")}, cmp.Or(err, checkJourney(j))
}

// watchRoute has a simulated rider ride it. A patient's route shows their home,
// so that ride goes in their record, marked as simulated, and is erased with it.
func (c *pages) watchRoute(f *web.Form) (web.Done, error) {
	t, drawn, err := c.drawnRoute(f)
	if err != nil {
		return web.Done{}, err
	}
	o := ride.Options{Town: t.Town, JourneyOptions: drawn.JourneyOptions, Phase: therapy.Train}
	o.Options = session.Options{Patient: t.Code, Simulated: string(ridesim.Perfect), Seed: c.Seed}
	if len(drawn.Kept) > 0 {
		o.Stored = &drawn.Kept[0]
	}
	return c.StartJob(f, "Preparing the ride…", func(ctx context.Context, _ func(string)) (web.Done, error) {
		return web.Done{Say: "A simulated rider is riding it in the rider's window. Stop, at the top, ends the ride.", Stay: true}, plain.WithoutPositions(c.Station.Start(ctx, o))
	})
}

func (c *pages) saveRoute(f *web.Form) (web.Done, error) {
	t, drawn, err := c.drawnRoute(f)
	if err != nil {
		return web.Done{}, err
	}
	saved, err := planning.SaveChosen(c.Store, f.Text("name"), drawn)
	return web.Done{Say: "Saved " + saved.Name + ".", Go: t.Address("/routes") + "&tab=kept"}, plain.WithoutPositions(err)
}

func (c *pages) giveRoute(f *web.Form) (web.Done, error) {
	t, drawn, err := c.drawnRoute(f)
	if err != nil {
		return web.Done{}, err
	}
	_, err = planning.AddRoutes(planning.Options{Store: c.Store, Code: t.Code}, drawn)
	return web.Done{Say: "The route is in the plan of " + t.Code + ".", Go: t.Address("/routes") + "&tab=kept"}, plain.WithoutPositions(err)
}

func (c *pages) forgetRoute(f *web.Form) (web.Done, error) {
	gone, err := planning.ForgetRoute(c.Store, f.Text("name"))
	return web.Done{Say: "Deleted " + gone.Name + "."}, err
}
