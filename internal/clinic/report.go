package clinic

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"pedal/internal/record"
	"pedal/internal/record/report"
	"pedal/internal/safefile"
)

// ReportOptions ask for a patient's report.
type ReportOptions struct {
	PatientOptions
	Path string // left out, CODE-report.html
}

// Reported is a report that was written.
type Reported struct {
	Code   string `json:"code"`
	Path   string `json:"path"`
	Rides  int    `json:"rides"`
	Visits int    `json:"visits"`
}

// Report writes one printable HTML file that needs nothing beside it.
func Report(o ReportOptions) (Reported, error) {
	// This also keeps a slip of the hand from overwriting the records or a map.
	if kind := strings.ToLower(filepath.Ext(o.Path)); kind != "" && kind != ".html" && kind != ".htm" {
		return Reported{}, fmt.Errorf("a report is an HTML page, and %s would not open as one: end the name in .html, and print it to PDF from a browser", o.Path)
	}
	page, err := ComposeReport(o.PatientOptions)
	if err != nil {
		return Reported{}, err
	}
	subject := page.Subject()
	if o.Path == "" {
		o.Path = subject.Patient.Code + "-report.html"
	}
	if err = safefile.Write(o.Path, page.Write); err == nil {
		err = record.Audit(o.Data, record.Deed{Action: "report", Patients: 1, Rides: len(subject.Rides)})
	}
	return Reported{subject.Patient.Code, o.Path, len(subject.Rides), len(subject.Visits)}, err
}

// ComposeReport lays a patient's report out, ready to be written anywhere.
func ComposeReport(o PatientOptions) (*report.Page, error) {
	return withRecords(o.Data, func(store *record.Store) (_ *report.Page, err error) {
		subject := report.Subject{Now: time.Now(), Track: store.Track, Route: store.Route, Town: townsOf(store)}
		if subject.Patient, err = store.Patient(o.Code); err != nil {
			return nil, err
		}
		if subject.Rides, err = scoredRides(store, o.Code); err != nil {
			return nil, err
		}
		if subject.Notes, err = store.Notes(o.Code); err != nil {
			return nil, err
		}
		if subject.Visits, err = scoredVisits(store, o.Code); err != nil {
			return nil, err
		}
		if ladder, err := ladderOf(store, o.Code, false); err != nil {
			return nil, err
		} else if ladder != nil {
			subject.Ladder = ladder.summary()
		}
		given, err := programmeOf(store, o.Code, subject.Rides)
		if err != nil {
			return nil, err
		}
		if given != nil {
			subject.Plan = given.standing(o.Code, false, subject.Now).summary()
		}
		return report.Compose(subject)
	})
}

func (r Reported) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Wrote the report on %s (%s, %s) to %s.\nOpen it in a browser to read or print it. Its maps can show where the patient lives.\n",
		r.Code, counted(r.Rides, "ride"), counted(r.Visits, "visit"), r.Path)
}
