package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pedal/internal/record"
	"pedal/internal/therapy"
)

// Format is a kind of export.
type Format string

const (
	CSV  Format = "csv"
	BIDS Format = "bids"
	GPX  Format = "gpx"
)

// Extra is something that an export holds only when asked.
type Extra string

const (
	Names       Extra = "names"       // patients'
	Places      Extra = "places"      // the names of towns, places and streets
	Notes       Extra = "notes"       // and the reasons for voiding
	Dates       Extra = "dates"       // without them, days count from a patient's first ride
	Coordinates Extra = "coordinates" // and headings, from which a track's shape follows
	Simulated   Extra = "simulated"   // rides
	Voided      Extra = "voided"      // rides
)

// Extras lists every Extra.
var Extras = []Extra{Names, Places, Notes, Dates, Coordinates, Simulated, Voided}

// Include is the extras that were asked for.
type Include []Extra

func (in Include) has(extra Extra) bool { return extra == "" || slices.Contains(in, extra) }

// Cohort is the patients to export, and where their rides come from.
type Cohort struct {
	Patients []record.Patient
	Rides    func(code string) ([]record.Ride, error) // scored, oldest first
	Visits   func(code string) ([]record.Ride, error) // likewise; may be nil
	Store    *record.Store
}

// Options say what to write, and where.
type Options struct {
	Format  Format
	Path    string // a new or empty folder; for CSV, a name that ends in .csv is the table of rides
	Include Include
}

// Summary counts what was written, and what was left out.
type Summary struct {
	Patients int     `json:"patients"`
	Rides    int     `json:"rides"`
	Visits   int     `json:"visits"` // only CSV has them
	Files    int     `json:"files"`
	LeftOut  LeftOut `json:"left_out"`
}

// LeftOut counts by reason.
type LeftOut struct {
	Unconsented int `json:"patients_without_consent"`
	Simulated   int `json:"simulated_rides"`
	Voided      int `json:"voided_rides"`
	Unfinished  int `json:"rides_under_way"`
}

// patient is one who consents, with the rides to export.
type patient struct {
	record.Patient
	rides []*ride
}

// ride is a ride with its place in its patient's history.
type ride struct {
	record.Ride
	patient *patient
	number  int // among the patient's exported rides, from 1
	day     int // since the first of them
	route   int // numbered for each patient, since a key could be matched to a map; 0 for none
	plan    string
	// coordinates is whether they were asked for.
	coordinates bool
}

// job is one export under way.
type job struct {
	Options
	Summary
	ctx      context.Context
	store    *record.Store
	patients []*patient
	visits   []*ride
	dir      string // where files go until all are whole
}

// Write exports a cohort. Nothing appears at the path unless all of it does.
func Write(ctx context.Context, cohort Cohort, o Options) (Summary, error) {
	j := &job{Options: o, ctx: ctx, store: cohort.Store}
	write, known := map[Format]func() error{CSV: j.writeCSV, BIDS: j.writeBIDS, GPX: j.writeGPX}[o.Format]
	if !known {
		return Summary{}, fmt.Errorf("there is no format %.30q: choose csv, bids or gpx", o.Format)
	}
	if o.Format == GPX && !o.Include.has(Coordinates) {
		return Summary{}, errors.New("a GPX track shows where a patient lives: add --include coordinates if whoever gets it may know that")
	}
	if err := j.gather(cohort); err != nil {
		return Summary{}, j.unwritable(err)
	}
	if o.Format == BIDS && j.Rides == 0 {
		return Summary{}, fmt.Errorf("there is no ride to export (left out: %s), and BIDS has no empty data set: record consent with 'pedal patient set', or add --include simulated", j.LeftOut)
	}
	if err := j.deliver(write); err != nil {
		return Summary{}, err
	}
	return j.Summary, nil
}

func (l LeftOut) String() string {
	var parts []string
	for _, part := range []struct {
		count     int
		one, many string
	}{
		{l.Unconsented, "patient without consent", "patients without consent"},
		{l.Simulated, "simulated ride", "simulated rides"},
		{l.Voided, "voided ride", "voided rides"},
		{l.Unfinished, "ride under way", "rides under way"},
	} {
		if part.count == 1 {
			parts = append(parts, "1 "+part.one)
		} else if part.count > 1 {
			parts = append(parts, fmt.Sprint(part.count, " ", part.many))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing")
}

func (j *job) gather(cohort Cohort) error {
	for _, candidate := range cohort.Patients {
		if !candidate.Consents() {
			j.LeftOut.Unconsented++
			continue
		}
		rides, err := cohort.Rides(candidate.Code)
		if err != nil {
			return err
		}
		plans, err := j.store.Assignments(candidate.Code)
		if err := cmp.Or(err, j.ctx.Err()); err != nil {
			return err
		}
		p := &patient{Patient: candidate}
		j.take(p, slices.DeleteFunc(rides, j.leavesOut), plans)
		if err := j.gatherVisits(cohort, p); err != nil {
			return err
		}
		j.patients = append(j.patients, p)
		j.Patients++
		j.Rides += len(p.rides)
	}
	return nil
}

func (j *job) leavesOut(r record.Ride) bool {
	switch {
	case r.Simulated() && !j.Include.has(Simulated):
		j.LeftOut.Simulated++
	case r.Void != "" && !j.Include.has(Voided):
		j.LeftOut.Voided++
	case r.Score == nil:
		j.LeftOut.Unfinished++
	default:
		return false
	}
	return true
}

func (j *job) take(p *patient, rides []record.Ride, plans []record.Assignment) {
	routes := map[string]int{"": 0}
	for i, stored := range rides {
		if _, seen := routes[stored.RouteKey]; !seen {
			routes[stored.RouteKey] = len(routes)
		}
		r := &ride{
			Ride: stored, patient: p, number: i + 1, route: routes[stored.RouteKey],
			day: max(record.DaysBetween(rides[0].Started, stored.Started), 0), coordinates: j.Include.has(Coordinates),
		}
		for _, given := range plans {
			if given.ID == stored.Step.Assignment {
				r.plan = given.Name
			}
		}
		p.rides = append(p.rides, r)
	}
}

// rides yields every ride of the export, patient by patient.
func (j *job) rides(yield func(*ride) bool) {
	for _, p := range j.patients {
		for _, r := range p.rides {
			if !yield(r) {
				return
			}
		}
	}
}

func (j *job) track(r *ride) (*therapy.Track, error) {
	if err := j.ctx.Err(); err != nil {
		return nil, err
	}
	return j.store.Track(r.ID)
}
