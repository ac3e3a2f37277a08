package console

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"pedal/internal/patients"
	"pedal/internal/record"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/session"
)

func (c *Console) patientRoutes() {
	c.handle("GET /patients", shows("Patients", "patients", c.patientsPage))
	c.handle("POST /patients", c.accepts(c.addPatient))
	c.handle("GET /patients/{code}/history", shows("Patients", "history", c.historyPage))
	c.handle("GET /patients/{code}/details", shows("Patients", "details", c.detailsPage))
	c.handle("POST /patients/{code}/details", c.accepts(c.changePatient))
	c.handle("POST /patients/{code}/notes", c.accepts(c.addNote))
	c.handle("POST /patients/{code}/erase", c.accepts(c.erasePatient))
	c.handle("POST /rides/void", c.accepts(c.voidRide))
}

type patientsView struct {
	Patients []record.Listed
	Plans    []record.Plan
	First    bool // of the first run, to which it goes back
}

func (c *Console) patientsPage(r *http.Request) (page[patientsView], error) {
	list, err := patients.List(c.store, "")
	plans, plansErr := c.plans()
	return page[patientsView]{"Patients", patientsView{list.Patients, plans, r.URL.Query().Has("first")}}, cmp.Or(err, plansErr)
}

func (c *Console) addPatient(f *form) (done, error) {
	added, err := patients.Add(c.store, patients.Change{
		Code: f.text("code"),
		Name: new(f.text("name")), Language: new(cmp.Or(f.text("language"), "en")), Consent: new(f.ticked("consent")),
	})
	if err != nil {
		return done{}, blame(err, "code", "code", "name", "name")
	}
	reply := done{Say: "Added " + added.Code + ".", Go: "/patients/" + url.PathEscape(added.Code) + "/plan"}
	if f.ticked("first") {
		reply.Go = "/"
	}
	if plan := f.text("plan"); plan != "" {
		if _, err := c.give(planning.GivePlanOptions{Name: plan, Patients: []string{added.Code}}); err != nil {
			reply.Say = "Added " + added.Code + ", but with no plan. " + sentence(err.Error())
		}
	}
	return reply, nil
}

// patientView is a tab of a patient's page.
type patientView[T any] struct {
	patients.Record
	Tab     string
	Version string // of what the tab edits
	More    T
}

func patientTab[T any](c *Console, r *http.Request, tab string, fill func(*patientView[T]) error) (page[patientView[T]], error) {
	patient, err := patients.Show(c.store, c.scenes, r.PathValue("code"))
	v := patientView[T]{Record: patient, Tab: tab}
	if err == nil {
		err = fill(&v)
	}
	return page[patientView[T]]{strings.TrimSuffix(patient.Code+" · "+patient.Name, " · "), v}, err
}

// sceneHistory is a patient's sessions in one scene, newest first.
type sceneHistory struct {
	session.About
	Sessions []session.Summary
}

func (c *Console) historyPage(r *http.Request) (page[patientView[[]sceneHistory]], error) {
	return patientTab(c, r, "history", func(v *patientView[[]sceneHistory]) error {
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

func (c *Console) detailsPage(r *http.Request) (page[patientView[comfortView]], error) {
	return patientTab(c, r, "details", func(v *patientView[comfortView]) error {
		v.Version, v.More = version(v.Patient), comfortOf(v.Patient)
		return nil
	})
}

// scaled reads a number between two limits, and gives it in the records' unit.
func (f *form) scaled(name string, low, high, unit float64) *float64 {
	value := f.needed(name)
	if value == nil {
		return nil
	} else if *value < low || *value > high {
		f.err = cmp.Or(f.err, refusef(name, "%g is out of range: give a number from %g to %g", *value, low, high))
	}
	return new(math.Round(*value/unit*1e9) / 1e9)
}

func (c *Console) changePatient(f *form) (done, error) {
	change := patients.Change{
		Code: f.PathValue("code"),

		Name: new(f.text("name")), Group: new(f.text("group")), Language: new(f.text("language")), Consent: new(f.ticked("consent")),
		Recovery: new(f.text("recovery")), Fade: new(f.ticked("fade")), RestAfter: f.needed("rest"), HeartCeiling: cmp.Or(f.number("heart"), new(0.0)),
		TopSpeed: f.scaled("speed", 1.8, 28.8, kmh), Acceleration: f.needed("acceleration"), TurnRate: f.needed("turn"),
		Gain: f.needed("gain"), Vignette: f.scaled("vignette", 0, 100, 100),
		Assist: new(f.text("assist")), AssistStrength: f.scaled("strength", 1, 100, 100),
	}
	if f.err != nil {
		return done{}, f.err
	}
	err := c.ifUnchanged(f, func() (string, error) {
		now, err := c.store.Patient(change.Code)
		return version(now), err
	}, func() error {
		_, err := patients.Set(c.store, change)
		return err
	})
	return done{Say: "Saved. It applies from the next ride."}, blame(err,
		"the name", "name", "study group", "group", "a rest", "rest", "heart", "heart", "acceleration", "acceleration", "turn rate", "turn", "gain", "gain")
}

func (c *Console) addNote(f *form) (done, error) {
	o := patients.NoteOptions{Code: f.PathValue("code"), Ride: int64(f.whole("ride")), Text: f.text("note")}
	if f.err != nil {
		return done{}, f.err
	}
	_, err := patients.AddNote(c.store, o)
	return done{Say: "The note is saved."}, blame(err, "note", "note")
}

func (c *Console) voidRide(f *form) (done, error) {
	o := patients.VoidOptions{Ride: int64(f.whole("ride")), Reason: f.text("reason"), Undo: f.ticked("undo")}
	if f.err != nil {
		return done{}, f.err
	}
	voided, err := patients.Void(c.store, o)
	return done{Say: told(voided.WriteText)}, blame(err, "reason", "reason")
}

func (c *Console) erasePatient(f *form) (done, error) {
	code := f.PathValue("code")
	if !strings.EqualFold(f.text("code"), code) {
		return done{}, refusef("code", "nothing was erased: type %s to confirm", code)
	}
	return c.startJob(f, "Erasing…", func(context.Context, func(string)) (done, error) {
		var erased patients.Erased
		err := c.station.WhileIdle("an erasure", func() (err error) {
			c.dropDownloads()
			erased, err = patients.Erase(c.store, code)
			return err
		})
		return done{Say: "Erased " + code + " and their whole record. " + erased.Caveats(), Go: "/patients"}, err
	})
}
