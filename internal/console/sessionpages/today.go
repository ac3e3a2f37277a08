package sessionpages

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"time"

	"pedal/internal/console/clinic"
	"pedal/internal/console/patientpages"
	"pedal/internal/console/shoppages"
	"pedal/internal/console/web"
	"pedal/internal/library"
	"pedal/internal/patients"
	"pedal/internal/record"
	"pedal/internal/scene/ride"
	"pedal/internal/scene/ride/cues/album"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/scene/ride/scoring"
	"pedal/internal/session"
	"pedal/internal/therapy"
	"pedal/internal/towns"
	"pedal/internal/words"
)

func (c *pages) todayRoutes() {
	c.Handle("GET /{$}", web.Shows(c.Server, "Today", "today", c.todayPage))
	c.Handle("POST /rides", c.Accepts(c.startRide))
	c.Handle("POST /quit", c.Accepts(c.close))
}

type todayView struct {
	Patients      []record.Listed
	BackupTrouble string
	// FirstRun lasts until someone has ridden.
	FirstRun, HasTown, HasRoute bool

	Patient      *record.Patient
	Ladder       *shoppages.Ladder  // nil with none
	Plan         *planning.Progress // nil with none
	Outdated     planning.Affected  // in what the next route no longer fits
	Untranslated string             // a warning about their cues
	Last         *scoring.Ride
	LatestNote   *record.Note
	SpeedOffer   *patients.SpeedOffer
	Rider        string // a simulated one
	Routes       []keptRoute
	Shop         shoppages.Choice
	Crowds       ridesim.Crowds

	ShownRide, ShownLadder string // the versions of what Start would begin
}

// nextRoute is that of the plan's next ride, if it has one.
func (v todayView) nextRoute() (way record.Journey, found bool) {
	if v.Plan == nil || v.Plan.Next == nil || v.Plan.Next.Phase == therapy.Practice {
		return way, false
	}
	return v.Plan.Next.Journey, true
}

// Travel says how the next ride is travelled. A route keeps the traveller that it was drawn for.
func (v todayView) Travel() string {
	settings := v.Patient.Settings
	if way, found := v.nextRoute(); found {
		settings.As, settings.NoSteps = way.Traveller(), settings.NoSteps && !v.Outdated.Steps
	}
	return patientpages.DescribeTravel(settings)
}

func (c *pages) todayPage(r *http.Request) (web.Page[todayView], error) {
	list, err := patients.List(c.Store, "")
	v := todayView{Patients: list.Patients, Rider: r.FormValue("rider"), Crowds: ridesim.DefaultCrowds()}
	v.BackupTrouble = c.BackupTrouble.Get()
	v.FirstRun = !slices.ContainsFunc(v.Patients, func(p record.Listed) bool { return p.Sessions > 0 })
	if code := r.FormValue("patient"); err == nil && code != "" {
		err = c.choosePatient(&v, code)
	} else if err == nil && v.FirstRun {
		err = c.checkFirstSteps(&v)
	}
	return web.Page[todayView]{Title: "Today, " + words.Day(time.Now().Format(time.DateOnly)), Data: v}, err
}

func (c *pages) checkFirstSteps(v *todayView) error {
	towns, err := library.Towns(c.Data).Names()
	v.HasTown = len(towns) > 0
	if len(v.Patients) > 0 {
		plan := patientpages.PlanOf(c.Store, v.Patients[0].Code, false)
		v.HasRoute = plan != nil && plan.HasRoutes()
	}
	return err
}

func (c *pages) choosePatient(v *todayView, code string) error {
	patient, err := c.Store.Patient(code)
	if err != nil {
		return err
	}
	v.Patient, v.Plan = &patient, patientpages.PlanOf(c.Store, code, v.Rider != "")
	c.Station.SetNextPatient(patient.Code)
	rides, ridesErr := scoring.Rides(c.Store, code)
	notes, notesErr := c.Store.Notes(code)
	v.Ladder, err = shoppages.LadderOf(c.Store, code, v.Rider != "")
	if err := cmp.Or(ridesErr, notesErr, err); err != nil {
		return err
	}
	if way, found := v.nextRoute(); found {
		v.Outdated, _ = planning.ReviewRoute(c.Store, code, way) // a town that does not open must not bar other rides; Start says why
		c.Station.Expect(ride.Options{Options: session.Options{Patient: patient.Code, Simulated: v.Rider, Seed: c.Seed}})
	}
	v.Untranslated, _ = album.Untranslated(c.Store, code) // Start says so if their cues cannot be read
	if v.SpeedOffer, err = patients.OfferSpeed(c.Store, patient); err != nil {
		return err
	}
	v.ShownRide, v.ShownLadder = nextRideVersion(v.Plan), shoppages.LadderVersion(v.Ladder)
	for _, ride := range rides {
		if ride.Score != nil && ride.Void == "" && ride.Simulated() == (v.Rider != "") {
			v.Last = &ride
		}
	}
	if n := len(notes); n > 0 {
		v.LatestNote = &notes[n-1]
	}
	if v.Routes, err = c.keptRoutes(v.Plan); err == nil {
		v.Shop, err = shoppages.ChoiceOf(c.Store, code, v.Rider != "")
	}
	return err
}

// keptRoute is a route that a ride outside the plan may take.
type keptRoute struct {
	Key, Name string
	Warning   string // against training it
	journey   record.Journey
}

// keptRoutes are those of a plan, which may be nil, and then the clinic's.
func (c *pages) keptRoutes(plan *planning.Progress) (routes []keptRoute, err error) {
	keep := func(name string, way record.Journey) {
		kept := keptRoute{Key: web.Version(way), Name: name, journey: way}
		if way.ControlFor != 0 {
			kept.Name += " (control)"
		}
		if plan != nil {
			kept.Warning = plan.TrainingWarning(way)
		}
		routes = append(routes, kept)
	}
	if plan != nil {
		for i, way := range plan.Routes {
			if !way.Removed {
				keep(fmt.Sprintf("Route %d: %s", i+1, towns.JourneyTitle(way.From, way.To, way.Via)), way)
			}
		}
	}
	list, err := planning.ListPlans(c.Store)
	for _, saved := range list.Routes {
		keep(saved.Name, saved.Journey)
	}
	return routes, err
}

func (c *pages) startRide(f *web.Form) (web.Done, error) {
	o := ride.Options{
		Options: session.Options{Patient: f.Text("patient"), Operator: clinic.Operator(f), Simulated: string(web.OneOf(f, "rider", ridesim.Perfect, ridesim.Forgetful, ridesim.Wandering)), Seed: c.Seed},
		Tasks:   f.Ticked("tasks"),
	}
	if kind := therapy.Trial(f.Text("phase")); kind.Check() == nil { // the form has one list of all kinds of ride
		o.Phase, o.Trial = therapy.Evaluate, kind
	} else {
		o.Phase = web.OneOf(f, "phase", therapy.Practice, therapy.Explore, therapy.Train, therapy.Evaluate)
	}
	o.Steering = web.OneOf(f, "steering", therapy.Guided, therapy.Free)
	o.Door = f.Ticked("door") && o.Phase == therapy.Evaluate && o.Trial == ""
	if f.Values.Has("people") {
		o.PatientsCars = !f.Ticked("cars")
		o.Crowds = new(ridesim.DefaultCrowds())
		if f.Ticked("people") {
			o.Crowds.People = f.Whole("people")
		} else if o.Phase == therapy.Practice || f.Ticked("practice") {
			o.Crowds.People = 0
		}
		o.Crowds.Cars, o.Crowds.Companions = f.Whole("cars"), f.Whole("companions")
		f.Fail(web.Blame(o.Crowds.Check(), "people", "people", "cars", "cars", "companions", "companions"))
	}
	if err := cmp.Or(f.Err, c.findRide(f, &o)); err != nil {
		return web.Done{}, err
	}
	return c.Start(f, "Preparing the ride…", o, func() string { return nextRideVersion(patientpages.PlanOf(c.Store, o.Patient, o.Simulated != "")) })
}

// nextRideVersion names the next ride of a plan, which may be nil.
func nextRideVersion(plan *planning.Progress) string {
	if plan == nil || plan.Next == nil {
		return ""
	}
	next := *plan.Next
	next.Due, next.Early = "", false // it is the same ride after midnight
	return web.Version(next)
}

// findRide finds the step or the route that a form names.
func (c *pages) findRide(f *web.Form, o *ride.Options) error {
	plan := patientpages.PlanOf(c.Store, o.Patient, o.Simulated != "")
	if step := f.Whole("step"); step != 0 && (plan == nil || plan.Next == nil || plan.Next.Number != step) {
		return clinic.ErrMovedOn
	}
	key := f.Text("route")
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
	return cmp.Or(err, web.Refusef("route", "that route is no longer kept: reload the page, and choose another"))
}

func (c *pages) close(*web.Form) (web.Done, error) {
	const farewell = 300 * time.Millisecond // for the reply to arrive
	if doing := c.Station.State(-1).Doing; doing != "" {
		return web.Done{}, fmt.Errorf("%s is under way: wait for it to end, or stop it", doing)
	}
	time.AfterFunc(farewell, c.Quit)
	return web.Done{Stay: true}, nil
}
