package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"

	"pedal/internal/record"
	"pedal/internal/scene/ride"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/session"
	"pedal/internal/towns"
)

// mostStops bounds the work of one route.
const mostStops = 30

func (c *Console) routeRoutes() {
	c.handle("GET /routes", shows("Routes", "routes", c.routesPage))
	c.handle("POST /routes/plan", answers(c.planRoute))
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
	if !r.URL.Query().Has("town") {
		choice.Name = likeliestTown(choice.Towns, stock.Planned)
	}
	return page[routesView]{"Routes", routesView{choice, stock}}, err
}

// likeliestTown is that of a patient's latest route, or else the library's first.
func likeliestTown(towns []string, planned []record.Journey) string {
	if len(planned) > 0 {
		if name := planned[len(planned)-1].Town.Name; slices.Contains(towns, name) {
			return name
		}
	}
	return append(towns, "")[0]
}

// listedRoute is a kept route, as the page lists it.
type listedRoute struct {
	record.Journey
	Words string
	Here  bool // it is in the town that is shown
}

// Listed describes a route.
func (d routesView) Listed(j record.Journey) listedRoute {
	return listedRoute{j, towns.JourneyTitle(j.From, j.To, j.Via), j.Town.Name == d.Name || d.Name == "" && j.Town.Credit == "" && !slices.Contains(d.Towns, j.Town.Name)}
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

// drawnRoute is the route that a form carries.
func (c *Console) drawnRoute(f *form) (whoseTown, planning.RouteChoice, error) {
	j := towns.JourneyOptions{From: f.text("from"), To: f.text("to"), Via: f.values["via"], FewestTurns: f.ticked("fewest")}
	t, err := c.whoseTown(f.Request)
	if err == nil {
		err = checkJourney(j)
	}
	return t, planning.RouteChoice{Town: t.Town, JourneyOptions: j}, err
}

// watchRoute has a simulated rider ride it, for nobody's record.
func (c *Console) watchRoute(f *form) (done, error) {
	t, drawn, err := c.drawnRoute(f)
	if err != nil {
		return done{}, err
	}
	o := ride.Options{Town: t.Town, JourneyOptions: drawn.JourneyOptions, Options: session.Options{Simulated: string(ridesim.Perfect), Seed: c.seed}}
	return c.startJob(f, "Preparing the ride…", func(ctx context.Context, _ func(string)) (done, error) {
		return done{Say: "A simulated rider is riding it in the rider's window. Stop, at the top, ends the ride.", Stay: true}, withoutPositions(c.station.Start(ctx, o))
	})
}

func (c *Console) saveRoute(f *form) (done, error) {
	t, drawn, err := c.drawnRoute(f)
	if err != nil {
		return done{}, err
	}
	saved, err := planning.SaveRoute(c.store, planning.SaveRouteOptions{Name: f.text("name"), Town: drawn.Town, JourneyOptions: drawn.JourneyOptions})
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
