package clinic

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"pedal/internal/record"
	"pedal/internal/record/report"
	"pedal/internal/therapy"
)

// ListOptions choose the patients to list.
type ListOptions struct {
	Data  string
	Group string // empty for everyone
}

// PatientList is patients in order of their codes.
type PatientList struct {
	Patients []record.Listed `json:"patients"`
}

// ListPatients lists everyone, or one study group.
func ListPatients(o ListOptions) (PatientList, error) {
	return withRecords(o.Data, func(store *record.Store) (PatientList, error) {
		patients, err := patientsOf(store, o.Group)
		return PatientList{patients}, err
	})
}

func patientsOf(store *record.Store, group string) ([]record.Listed, error) {
	patients, err := store.Patients()
	if group == "" || err != nil {
		return patients, err
	}
	if patients = slices.DeleteFunc(patients, func(p record.Listed) bool { return !p.InGroup(group) }); len(patients) == 0 {
		return nil, fmt.Errorf("nobody is in the study group %.70q: see 'pedal patient list', or use 'pedal patient set CODE --group'", group)
	}
	return patients, nil
}

func (l PatientList) WriteText(w io.Writer) {
	if len(l.Patients) == 0 {
		fmt.Fprintln(w, "No patients yet: add one with 'pedal patient add CODE'.")
		return
	}
	table := textTable(w, "CODE\tGROUP\tCONSENT\tRIDES\tLAST RIDE\tNAME")
	for _, p := range l.Patients {
		last := "-"
		if p.Rides > 0 {
			last = p.LastRide.Format(time.DateOnly)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%s\t%s\n", p.Code, cmp.Or(oneLine(p.Group), "-"), report.YesNo(p.Consents()), p.Rides, last, oneLine(p.Name))
	}
	table.Flush()
}

func textTable(w io.Writer, header string) *tabwriter.Writer {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, header)
	return table
}

// PatientDetails are who a patient is, and what is set for them.
type PatientDetails struct {
	record.Patient
	Consent  bool   `json:"consent"`
	Language string `json:"language"`
}

func detailsOf(p record.Patient) PatientDetails {
	return PatientDetails{p, p.Consents(), p.Settings.Language}
}

func (d PatientDetails) WriteText(w io.Writer) {
	settings, comfort := d.Settings, d.Settings.Comfort
	consent := "not given: left out of exports"
	if d.Consent {
		consent = "recorded on " + d.Consented.Format(time.DateOnly)
	}
	fmt.Fprintln(w, strings.TrimSpace(d.Code+"  "+oneLine(d.Name)))
	if d.Group != "" {
		fmt.Fprintln(w, "Group     ", oneLine(d.Group))
	}
	fmt.Fprintln(w, "Consent   ", consent)
	fmt.Fprintf(w, "Therapy    language %s, recovery %s, cues fade: %s, rest after %g min\n",
		settings.Language, settings.Recovery, report.YesNo(settings.Fade), settings.RestAfter)
	fmt.Fprintf(w, "Comfort    top speed %g m/s, acceleration %g m/s², turn rate %g °/s, gain %g, vignette %g\n",
		comfort.TopSpeed, comfort.Acceleration, comfort.TurnRate, comfort.Gain, comfort.Vignette)
	if kind, strength := settings.Assistance(); strength > 0 {
		fmt.Fprintf(w, "Steering   %s assistance, strength %g\n", kind, strength)
	}
	if settings.HeartCeiling != 0 {
		fmt.Fprintf(w, "Heart      a ride pauses above %g beats a minute\n", settings.HeartCeiling)
	}
}

// PatientRecord is a patient with their rides and notes.
type PatientRecord struct {
	PatientDetails
	Next   *PlannedRide    `json:"next"` // nil with no plan, or none left in it
	Rides  []PastRide      `json:"rides"`
	Ladder *LadderStanding `json:"ladder"` // nil with none
	Visits []PastRide      `json:"visits"` // to the supermarket
	Notes  []record.Note   `json:"notes"`
}

// PastRide is a stored ride beside its measures, which it lacks while under way.
type PastRide struct {
	record.Ride
	Simulated bool `json:"simulated"`
	*therapy.Score
}

// ShowPatient reads a patient's whole record.
func ShowPatient(o PatientOptions) (PatientRecord, error) {
	return withRecords(o.Data, func(store *record.Store) (PatientRecord, error) { return patientRecord(store, o.Code) })
}

func patientRecord(store *record.Store, code string) (PatientRecord, error) {
	patient, err := store.Patient(code)
	if err != nil {
		return PatientRecord{}, err
	}
	rides, err := scoredRides(store, code)
	if err != nil {
		return PatientRecord{}, err
	}
	whole := PatientRecord{PatientDetails: detailsOf(patient), Rides: make([]PastRide, len(rides))}
	for i, ride := range rides {
		whole.Rides[i] = PastRide{ride, ride.Simulated(), ride.Score}
	}
	if whole.Notes, err = store.Notes(code); err != nil {
		return PatientRecord{}, err
	}
	visits, err := scoredVisits(store, code)
	if err != nil {
		return PatientRecord{}, err
	}
	whole.Visits = make([]PastRide, len(visits))
	for i, visit := range visits {
		whole.Visits[i] = PastRide{visit, visit.Simulated(), visit.Score}
	}
	if whole.Ladder, err = ladderOf(store, code, false); err != nil {
		return PatientRecord{}, err
	}
	given, err := programmeOf(store, code, rides)
	if given != nil {
		whole.Next = given.next(false, time.Now())
	}
	return whole, err
}

func (r PatientRecord) WriteText(w io.Writer) {
	r.PatientDetails.WriteText(w)
	if r.Next != nil {
		fmt.Fprintln(w, "Next ride ", r.Next)
	}
	if r.Ladder != nil {
		fmt.Fprintln(w, "Ladder    ", r.Ladder.summary())
	}
	if len(r.Rides) > 0 {
		table := textTable(w, "\nRIDE\tSTARTED\tPHASE\tROUTE\tOUTCOME\tTIME\tWRONG TURNS\tEFFICIENCY\t")
		for _, past := range r.Rides {
			ride, score := past.Ride, cmp.Or(past.Score, &therapy.Score{})
			var marks []string
			if past.Simulated {
				marks = append(marks, "simulated")
			}
			if ride.Void != "" {
				marks = append(marks, "void: "+oneLine(ride.Void))
			}
			fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n", ride.ID, ride.Started.Format("2006-01-02 15:04"),
				report.Kind(ride), oneLine(report.Journey(ride.From, ride.To, ride.Via)), report.Outcome(ride),
				report.Minutes(score.Duration), report.Count(score.WrongTurns), report.Percent(score.Efficiency), strings.Join(marks, "; "))
		}
		table.Flush()
	}
	writeVisits(w, r.Visits)
	if len(r.Notes) > 0 {
		fmt.Fprintln(w, "\nNOTES")
	}
	for _, note := range r.Notes {
		about := ""
		if note.Ride != 0 {
			about = fmt.Sprintf("(ride %d) ", note.Ride)
		}
		fmt.Fprintf(w, "%s  %s%s\n", note.Written.Format(time.DateOnly), about, oneLine(note.Text))
	}
}
