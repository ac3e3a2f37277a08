package ride

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"pedal/internal/record"
	"pedal/internal/record/report"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/scene/ride/ridereport"
	"pedal/internal/scene/ride/scoring"
	"pedal/internal/session"
	"pedal/internal/towns"
	"pedal/internal/words"
)

// history is a patient's rides.
type history struct {
	Next  *planning.PlannedRide `json:"next"` // nil with no plan, or none left in it
	Rides []scoring.Ride        `json:"rides"`
	plan  string                // how it stands
}

func (Scene) History(store *record.Store, code string) (_ session.History, err error) {
	h := new(history)
	if h.Rides, err = scoring.Rides(store, code); err != nil {
		return nil, err
	}
	progress, err := planning.ProgressOf(store, code, h.Rides)
	if progress != nil {
		h.Next, h.plan = progress.Next, progress.Summary()
	}
	return h, err
}

func (h *history) Sessions() (all []session.Summary) {
	for _, ride := range h.Rides {
		score, journey := cmp.Or(ride.Score, &scoring.Score{}), towns.JourneyTitle(ride.From, ride.To, ride.Via)
		summary := session.Summary{
			Session: ride.Session, Title: words.Capital(ridereport.Kind(ride)), Detail: journey, Outcome: ridereport.Outcome(ride), Group: journey,
			Place: fmt.Sprint(ride.From, ride.Via, ride.To, ride.Town.Centre), // tracks are in metres from a town's centre
			Figures: []session.Figure{
				{Name: "Time", Value: words.Minutes(score.Duration)}, {Name: "Wrong turns", Value: words.Count(score.WrongTurns)},
				{Name: "Efficiency", Value: words.Percent(score.ShownEfficiency())}, {Name: "Hints", Value: words.Count(score.Hints)},
			},
			Findings: findings(score),
		}
		if ride.To == "" {
			summary.Detail, summary.Group = "", summary.Title+" from "+journey
		} else {
			summary.Detail += ", " + planning.MannerOf(ride.Traveller())
		}
		all = append(all, summary)
	}
	return all
}

func findings(score *scoring.Score) (all []session.Figure) {
	if score.FoundDoor != nil {
		all = append(all, session.Figure{Name: "Their door", Value: ridereport.Door(score)})
	}
	if len(score.Crossings) > 0 {
		all = append(all, session.Figure{Name: "Crossings", Value: ridereport.Crossings(score)})
	}
	return all
}

func (h *history) WriteNext(w io.Writer) {
	if h.Next != nil {
		fmt.Fprintln(w, "Next ride ", h.Next)
	}
}

func (h *history) WriteText(w io.Writer) {
	if len(h.Rides) == 0 {
		return
	}
	table := words.Table(w, "\nRIDE\tSTARTED\tPHASE\tROUTE\tOUTCOME\tTIME\tWRONG TURNS\tEFFICIENCY\t")
	for _, ride := range h.Rides {
		score := cmp.Or(ride.Score, &scoring.Score{})
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n", ride.ID, ride.Started.Format("2006-01-02 15:04"), ridereport.Kind(ride),
			words.OneLine(towns.JourneyTitle(ride.From, ride.To, ride.Via)), ridereport.Outcome(ride),
			words.Minutes(score.Duration), words.Count(score.WrongTurns), words.Percent(score.ShownEfficiency()), ride.Marks())
	}
	table.Flush()
}

func (h *history) Report(store *record.Store, patient record.Patient) (report.Part, error) {
	others, err := store.Sessions(patient.Code)
	if err != nil {
		return report.Part{}, err
	}
	others = slices.DeleteFunc(others, func(s record.Session) bool { return s.Scene == scoring.Scene })
	return ridereport.Compose(ridereport.Subject{Patient: patient, Rides: h.Rides, Others: others, Plan: h.plan, Store: store, Town: towns.StoredOpener(store)})
}
