package console

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"pedal/internal/library"
	"pedal/internal/patients"
	"pedal/internal/record"
	"pedal/internal/scene/ride"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/scene/ride/scoring"
	"pedal/internal/session"
	"pedal/internal/therapy"
	"pedal/internal/towns"
	"pedal/internal/words"
)

func (c *Console) todayRoutes() {
	c.handle("GET /{$}", shows("Today", "today", c.todayPage))
	c.handle("POST /rides", c.accepts(c.startRide))
	c.handle("POST /quit", c.accepts(c.close))
}

type todayView struct {
	Patients      []record.Listed
	BackupTrouble string
	// FirstRun lasts until someone has ridden.
	FirstRun, HasTown, HasRoute bool

	Patient    *record.Patient
	Ladder     *ladder            // nil with none
	Plan       *planning.Progress // nil with none
	Last       *scoring.Ride
	LatestNote *record.Note
	Rider      string // a simulated one
	Routes     []keptRoute
	Shop       shopChoice
	Crowds     ridesim.Crowds

	ShownRide, ShownLadder string // the versions of what Start would begin
}

func (c *Console) todayPage(r *http.Request) (page[todayView], error) {
	list, err := patients.List(c.store, "")
	v := todayView{Patients: list.Patients, Rider: r.FormValue("rider"), Crowds: ridesim.DefaultCrowds()}
	v.BackupTrouble = c.dailyFailure()
	v.FirstRun = !slices.ContainsFunc(v.Patients, func(p record.Listed) bool { return p.Sessions > 0 })
	if code := r.FormValue("patient"); err == nil && code != "" {
		err = c.choosePatient(&v, code)
	} else if err == nil && v.FirstRun {
		err = c.checkFirstSteps(&v)
	}
	return page[todayView]{"Today, " + words.Day(time.Now().Format(time.DateOnly)), v}, err
}

func (c *Console) checkFirstSteps(v *todayView) error {
	towns, err := library.Towns(c.data).Names()
	v.HasTown = len(towns) > 0
	if len(v.Patients) > 0 {
		plan := c.planOf(v.Patients[0].Code, false)
		v.HasRoute = plan != nil && plan.HasRoutes()
	}
	return err
}

func (c *Console) choosePatient(v *todayView, code string) error {
	patient, err := c.store.Patient(code)
	if err != nil {
		return err
	}
	v.Patient, v.Plan = &patient, c.planOf(code, v.Rider != "")
	c.station.SetNextPatient(patient.Code)
	rides, ridesErr := scoring.Rides(c.store, code)
	notes, notesErr := c.store.Notes(code)
	v.Ladder, err = c.ladderOf(code, v.Rider != "")
	if err := cmp.Or(ridesErr, notesErr, err); err != nil {
		return err
	}
	v.ShownRide, v.ShownLadder = nextRideVersion(v.Plan), ladderVersion(v.Ladder)
	for _, ride := range rides {
		if ride.Score != nil && ride.Void == "" && ride.Simulated() == (v.Rider != "") {
			v.Last = &ride
		}
	}
	if n := len(notes); n > 0 {
		v.LatestNote = &notes[n-1]
	}
	if v.Routes, err = c.keptRoutes(v.Plan); err == nil {
		v.Shop, err = c.shopChoice(code, v.Rider != "")
	}
	return err
}

// keptRoute is a route that a ride outside the plan may take.
type keptRoute struct {
	Key, Name string
	journey   record.Journey
}

// keptRoutes are those of a plan, which may be nil, and then the clinic's.
func (c *Console) keptRoutes(plan *planning.Progress) (routes []keptRoute, err error) {
	keep := func(name string, way record.Journey) { routes = append(routes, keptRoute{version(way), name, way}) }
	if plan != nil {
		for i, way := range plan.Routes {
			if !way.Removed {
				keep(fmt.Sprintf("Route %d: %s", i+1, towns.JourneyTitle(way.From, way.To, way.Via)), way)
			}
		}
	}
	list, err := planning.ListPlans(c.store)
	for _, saved := range list.Routes {
		keep(saved.Name, saved.Journey)
	}
	return routes, err
}

func (c *Console) startRide(f *form) (done, error) {
	o := ride.Options{
		Options: session.Options{Patient: f.text("patient"), Simulated: string(oneOf(f, "rider", ridesim.Perfect, ridesim.Forgetful, ridesim.Wandering)), Seed: c.seed},
		Phase:   oneOf(f, "phase", therapy.Practice, therapy.Explore, therapy.Train, therapy.Evaluate),
		Tasks:   f.ticked("tasks"),
	}
	if f.values.Has("people") {
		o.Crowds = new(ridesim.DefaultCrowds())
		if f.ticked("people") {
			o.Crowds.People = f.whole("people")
		} else if o.Phase == therapy.Practice || f.ticked("practice") {
			o.Crowds.People = 0
		}
		o.Crowds.Cars, o.Crowds.Companions = f.whole("cars"), f.whole("companions")
		f.err = cmp.Or(f.err, blame(o.Crowds.Check(), "people", "people", "cars", "cars", "companions", "companions"))
	}
	if err := cmp.Or(f.err, c.findRide(f, &o)); err != nil {
		return done{}, err
	}
	return c.start(f, "Preparing the ride…", o, func() string { return nextRideVersion(c.planOf(o.Patient, o.Simulated != "")) })
}

// nextRideVersion names the next ride of a plan, which may be nil.
func nextRideVersion(plan *planning.Progress) string {
	if plan == nil || plan.Next == nil {
		return ""
	}
	next := *plan.Next
	next.Due, next.Early = "", false // it is the same ride after midnight
	return version(next)
}

var errMovedOn = refusal{status: http.StatusConflict, Message: "their plan has moved on since this page was opened, so nothing was started: reload it to see what is next"}

// start starts a session. If the form says which version it showed, the current one must be the same.
func (c *Console) start(f *form, doing string, request session.Request, current func() string) (done, error) {
	return c.startJob(f, doing, func(ctx context.Context, _ func(string)) (done, error) {
		return done{Go: "/live"}, c.station.Start(ctx, asShown{request, f.text("shown"), current})
	})
}

// asShown checks a version as its request is planned, which may be seconds after Start was pressed.
type asShown struct {
	session.Request
	shown   string
	current func() string
}

func (r asShown) Prepare(ctx context.Context, s *session.Session) (session.Activity, error) {
	if r.shown != "" && r.shown != r.current() {
		return nil, errMovedOn
	}
	return r.Request.Prepare(ctx, s)
}

// findRide finds the step or the route that a form names.
func (c *Console) findRide(f *form, o *ride.Options) error {
	plan := c.planOf(o.Patient, o.Simulated != "")
	if step := f.whole("step"); step != 0 && (plan == nil || plan.Next == nil || plan.Next.Number != step) {
		return errMovedOn
	}
	key := f.text("route")
	if key == "" {
		return nil
	}
	routes, err := c.keptRoutes(plan)
	for _, route := range routes {
		if route.Key == key {
			o.Stored = &route.journey
			return nil
		}
	}
	return cmp.Or(err, refusef("route", "that route is no longer kept: reload the page, and choose another"))
}

func (c *Console) close(*form) (done, error) {
	const farewell = 300 * time.Millisecond // for the reply to arrive
	if doing := c.station.State(-1).Doing; doing != "" {
		return done{}, fmt.Errorf("%s is under way: wait for it to end, or stop it", doing)
	}
	time.AfterFunc(farewell, c.quit)
	return done{Stay: true}, nil
}
