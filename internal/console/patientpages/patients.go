package patientpages

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"pedal/internal/console/clinic"
	"pedal/internal/console/plain"
	"pedal/internal/console/web"
	"pedal/internal/patients"
	"pedal/internal/record"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/session"
)

func (c *pages) patientRoutes() {
	c.Handle("GET /patients", web.Shows(c.Server, "Patients", "patients", c.patientsPage))
	c.Handle("POST /patients", c.Accepts(c.addPatient))
	c.Handle("GET /patients/{code}/history", web.Shows(c.Server, "Patients", "history", c.historyPage))
	c.Handle("GET /patients/{code}/details", web.Shows(c.Server, "Patients", "details", c.detailsPage))
	c.Handle("POST /patients/{code}/details", c.Accepts(c.changePatient))
	c.Handle("POST /patients/{code}/notes", c.Accepts(c.addNote))
	c.Handle("POST /patients/{code}/erase", c.Accepts(c.erasePatient))
	c.Handle("POST /rides/void", c.Accepts(c.voidRide))
}

type patientsView struct {
	Patients []record.Listed
	Plans    []record.Plan
	First    bool // of the first run, to which it goes back
}

func (c *pages) patientsPage(r *http.Request) (web.Page[patientsView], error) {
	list, err := patients.List(c.Store, "")
	plans, plansErr := c.plans()
	return web.Page[patientsView]{Title: "Patients", Data: patientsView{list.Patients, plans, r.URL.Query().Has("first")}}, cmp.Or(err, plansErr)
}

func (c *pages) addPatient(f *web.Form) (web.Done, error) {
	added, err := patients.Add(c.Store, patients.Change{
		Code: f.Text("code"),
		Name: new(f.Text("name")), Language: new(cmp.Or(f.Text("language"), "en")), Consent: new(f.Ticked("consent")),
	})
	if err != nil {
		return web.Done{}, web.Blame(err, "code", "code", "name", "name")
	}
	reply := web.Done{Say: "Added " + added.Code + ".", Go: "/patients/" + url.PathEscape(added.Code) + "/plan"}
	if f.Ticked("first") {
		reply.Go = "/"
	}
	if plan := f.Text("plan"); plan != "" {
		if _, err := c.give(planning.GivePlanOptions{Name: plan, Patients: []string{added.Code}}); err != nil {
			reply.Say = "Added " + added.Code + ", but with no plan. " + plain.Sentence(err.Error())
		}
	}
	return reply, nil
}

// View is a tab of a patient's page.
type View[T any] struct {
	patients.Record
	Tab     string
	Version string // of what the tab edits
	More    T
}

// Tab gathers the page of the patient in the address. fill adds what is the tab's own.
func Tab[T any](c *clinic.Clinic, r *http.Request, tab string, fill func(*View[T]) error) (web.Page[View[T]], error) {
	patient, err := patients.Show(c.Store, c.Scenes, r.PathValue("code"))
	v := View[T]{Record: patient, Tab: tab}
	if err == nil {
		err = fill(&v)
	}
	return web.Page[View[T]]{Title: strings.TrimSuffix(patient.Code+" · "+patient.Name, " · "), Data: v}, err
}

// sceneHistory is a patient's sessions in one scene, newest first.
type sceneHistory struct {
	session.About
	Sessions []session.Summary
}

func (c *pages) historyPage(r *http.Request) (web.Page[View[[]sceneHistory]], error) {
	return Tab(c.Clinic, r, "history", func(v *View[[]sceneHistory]) error {
		for _, history := range v.Histories {
			if sessions := history.Sessions(); len(sessions) > 0 {
				slices.Reverse(sessions)
				v.More = append(v.More, sceneHistory{history.About, sessions})
			}
		}
		slices.Reverse(v.Notes)
		return nil
	})
}

// kmh is one metre a second.
const kmh = 3.6

// comfortView is the settings that the page shows in other units than the records keep.
type comfortView struct {
	TopSpeed, Vignette, AssistStrength float64 // km/h, and percent
	Assist                             string
}

func comfortOf(p record.Patient) comfortView {
	tidy := func(value float64) float64 { return math.Round(value*1e6) / 1e6 }
	assist, _ := p.Settings.Assistance()
	comfort := p.Settings.Comfort
	return comfortView{tidy(comfort.TopSpeed * kmh), tidy(comfort.Vignette * 100), tidy(cmp.Or(p.Settings.AssistStrength, 1) * 100), string(assist)}
}

func (c *pages) detailsPage(r *http.Request) (web.Page[View[comfortView]], error) {
	return Tab(c.Clinic, r, "details", func(v *View[comfortView]) error {
		v.Version, v.More = web.Version(v.Patient), comfortOf(v.Patient)
		return nil
	})
}

func (c *pages) changePatient(f *web.Form) (web.Done, error) {
	change := patients.Change{
		Code: f.PathValue("code"),

		Name: new(f.Text("name")), Group: new(f.Text("group")), Language: new(f.Text("language")), Consent: new(f.Ticked("consent")),
		Recovery: new(f.Text("recovery")), Fade: new(f.Ticked("fade")), RestAfter: f.Needed("rest"), HeartCeiling: cmp.Or(f.Number("heart"), new(0.0)),
		TopSpeed: f.Scaled("speed", 1.8, 28.8, kmh), Acceleration: f.Needed("acceleration"), TurnRate: f.Needed("turn"),
		Gain: f.Needed("gain"), Vignette: f.Scaled("vignette", 0, 100, 100),
		Assist: new(f.Text("assist")), AssistStrength: f.Scaled("strength", 1, 100, 100),
	}
	if f.Err != nil {
		return web.Done{}, f.Err
	}
	err := c.IfUnchanged(f, func() (string, error) {
		now, err := c.Store.Patient(change.Code)
		return web.Version(now), err
	}, func() error {
		_, err := patients.Set(c.Store, change)
		return err
	})
	return web.Done{Say: "Saved. It applies from the next ride."}, web.Blame(err,
		"the name", "name", "study group", "group", "a rest", "rest", "heart", "heart", "acceleration", "acceleration", "turn rate", "turn", "gain", "gain")
}

func (c *pages) addNote(f *web.Form) (web.Done, error) {
	o := patients.NoteOptions{Code: f.PathValue("code"), Ride: int64(f.Whole("ride")), Text: f.Text("note")}
	if f.Err != nil {
		return web.Done{}, f.Err
	}
	_, err := patients.AddNote(c.Store, o)
	return web.Done{Say: "The note is saved."}, web.Blame(err, "note", "note")
}

func (c *pages) voidRide(f *web.Form) (web.Done, error) {
	o := patients.VoidOptions{Ride: int64(f.Whole("ride")), Reason: f.Text("reason"), Undo: f.Ticked("undo")}
	if f.Err != nil {
		return web.Done{}, f.Err
	}
	voided, err := patients.Void(c.Store, o)
	return web.Done{Say: clinic.Told(voided.WriteText)}, web.Blame(err, "reason", "reason")
}

func (c *pages) erasePatient(f *web.Form) (web.Done, error) {
	code := f.PathValue("code")
	if !strings.EqualFold(f.Text("code"), code) {
		return web.Done{}, web.Refusef("code", "nothing was erased: type %s to confirm", code)
	}
	return c.StartJob(f, "Erasing…", func(context.Context, func(string)) (web.Done, error) {
		var erased patients.Erased
		err := c.Station.WhileIdle("an erasure", func() (err error) {
			c.DropDownloads()
			erased, err = patients.Erase(c.Store, code)
			return err
		})
		return web.Done{Say: "Erased " + code + " and their whole record. " + erased.Caveats(), Go: "/patients"}, err
	})
}
