package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"time"

	"pedal/internal/record"
	"pedal/internal/therapy"
	"pedal/navigation/route"
	"pedal/world/town"
)

// Subject is a patient's record, and the means to read its heavy parts.
type Subject struct {
	Patient record.Patient
	Rides   []record.Ride // scored, oldest first
	Visits  []record.Ride // to the supermarket, likewise
	Ladder  string        // how it stands; empty with none
	Notes   []record.Note
	Plan    string // how their plan stands, in a sentence; empty with none
	Now     time.Time

	Track func(id int64) (*therapy.Track, error)
	Route func(key string) (*route.Route, error)
	Town  func(record.Town) (*town.Town, error)
}

var (
	//go:embed page.html
	pageSource string
	//go:embed figures.html
	figuresSource string
	//go:embed visit.html
	visitSource string
	//go:embed style.css
	style string
)

// Page is a report that is ready to write.
type Page struct{ view view }

// view is all that the template shows.
type view struct {
	Subject
	Style     template.CSS
	Own       totals
	Simulated int
	Sections  []*section
	All       []*entry
	Shopping  []visit
	Tasks     []*entry // rides with pointing or landmark questions
}

// entry is a ride, and how it differs from those that it is compared with.
type entry struct {
	record.Ride
	Differs []string
}

// Measures is the ride's score, all missing if it has none yet.
func (e *entry) Measures() *therapy.Score { return cmp.Or(e.Score, &therapy.Score{}) }

func (e *entry) arrived() bool { return e.Measures().Arrived != nil && *e.Score.Arrived }

// Label is the ride's number, with a dagger if it differs.
func (e *entry) Label() string {
	if len(e.Differs) > 0 {
		return fmt.Sprint(e.ID, "†")
	}
	return fmt.Sprint(e.ID)
}

// totals add up the patient's own rides that are not void.
type totals struct {
	Rides, Days int
	Span        string
	Pedalling   float64 // minutes
	Wheel       float64 // kilometres
	Sickness    *int    // the highest rating
	Sick        int     // rides that sickness ended
}

func totalsOf(rides []*entry) totals {
	t, days := totals{Rides: len(rides), Span: span(rides)}, map[string]bool{}
	for _, e := range rides {
		days[date(e.Started)] = true
		m := e.Measures()
		if m.PedallingTime != nil && m.WheelDistance != nil {
			t.Pedalling, t.Wheel = t.Pedalling+*m.PedallingTime/60, t.Wheel+*m.WheelDistance/1000
		}
		if m.SicknessPeak != nil && (t.Sickness == nil || *m.SicknessPeak > *t.Sickness) {
			t.Sickness = m.SicknessPeak
		}
		if m.EndedBy != nil && *m.EndedBy == therapy.BySickness {
			t.Sick++
		}
	}
	t.Days = len(days)
	return t
}

// Compose reads all that a report needs, and lays it out.
func Compose(subject Subject) (*Page, error) {
	v := view{Subject: subject, Style: template.CSS(style)}
	var own []*entry
	for _, ride := range subject.Rides {
		e := &entry{Ride: ride}
		v.All = append(v.All, e)
		if ride.Simulated() {
			v.Simulated++
		} else if ride.Void == "" {
			own = append(own, e)
		}
		if m := e.Measures(); ride.Void == "" && (m.PointingError != nil || m.LandmarksSeen != nil || m.LandmarkOrder != nil) {
			v.Tasks = append(v.Tasks, e)
		}
	}
	v.Own, v.Sections = totalsOf(own), sectionsOf(v.All)
	for _, s := range v.Sections {
		if err := s.compose(subject); err != nil {
			return nil, err
		}
	}
	var err error
	v.Shopping, err = visitsOf(subject)
	return &Page{v}, err
}

// Write writes the page as HTML.
func (p *Page) Write(w io.Writer) error { return templates().Execute(w, p.view) }

func templates() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"kind":    func(e *entry) string { return Kind(e.Ride) },
		"outcome": func(e *entry) string { return Outcome(e.Ride) },
		"journey": Journey, "minutes": Minutes, "percent": Percent, "count": Count,
		"visitTitle": VisitTitle, "visitEnding": VisitEnding,
		"date": date, "join": strings.Join, "counted": Counted, "decimals": decimals,
		"px": func(v float64) string { return fmt.Sprintf("%.1f", v) },
	}).Parse(pageSource + figuresSource + visitSource))
}

func date(t time.Time) string { return t.Format("2 Jan 2006") }

func span(rides []*entry) string {
	if len(rides) == 0 {
		return ""
	}
	return strings.Join(slices.Compact([]string{date(rides[0].Started), date(rides[len(rides)-1].Started)}), " to ")
}

func decimals(places int, value *float64) string {
	if value == nil {
		return missing
	}
	return fmt.Sprintf("%.*f", places, *value)
}

// Rough is the rides and visits whose picture may have affected the patient.
func (v view) Rough() []record.Ride {
	return slices.DeleteFunc(slices.Concat(v.Rides, v.Visits), func(r record.Ride) bool { return r.Smoothness.Faults() == nil })
}

// Subject is what the page was composed from.
func (p *Page) Subject() Subject { return p.view.Subject }
