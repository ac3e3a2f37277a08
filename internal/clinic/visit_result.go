package clinic

import (
	"fmt"
	"io"
	"strings"

	"pedal/internal/record"
	"pedal/internal/record/report"
	"pedal/internal/therapy"
)

// VisitResult is what the shoppers did, and the measures of the patient if there was one.
type VisitResult struct {
	ID        int64         `json:"id,omitzero"`
	Patient   string        `json:"patient,omitzero"`
	Simulated bool          `json:"simulated,omitzero"`
	Setup     *record.Visit `json:"setup,omitzero"`
	*Showing
	*ShopTally // nil in a replay

	Duration     float64         `json:"duration_s"`
	EndedBy      *therapy.Ending `json:"ended_by,omitzero"`
	Distance     *float64        `json:"distance_m,omitzero"`
	Pauses       *int            `json:"pauses,omitzero"`
	SicknessPeak *int            `json:"sickness_peak,omitzero"`
	ScoreVersion int             `json:"score_version,omitzero"`
	*therapy.VisitScore
	Shot string `json:"shot,omitzero"`
}

func newVisitResult(visit record.Ride, score therapy.Score) *VisitResult {
	return &VisitResult{
		ID: visit.ID, Patient: visit.Patient, Simulated: visit.Simulated(), Setup: visit.Visit, Duration: *score.Duration, EndedBy: score.EndedBy,
		Distance: &score.Distance, Pauses: score.Pauses, SicknessPeak: score.SicknessPeak, ScoreVersion: score.Version, VisitScore: score.Visit,
	}
}

func (r *VisitResult) WriteText(w io.Writer) {
	if s := r.VisitScore; s != nil {
		fmt.Fprintf(w, "Visit %d%s", r.ID, strings.TrimSuffix(": "+report.VisitTitle(r.Setup), ": "))
		if r.Simulated {
			fmt.Fprint(w, " (scripted patient)")
		}
		fmt.Fprintf(w, "\n  Ended     %s, after %s and %.0f m\n", report.VisitEnding(*r.EndedBy), clockTime(r.Duration), *r.Distance)
		if s.Right != nil {
			fmt.Fprintf(w, "  Items     %d right, %d wrong, %d missed; paid: %s\n", *s.Right, *s.Wrong, *s.Missed, report.YesNo(*s.Paid))
		}
		if s.Assists > 0 {
			fmt.Fprintf(w, "  Steering  assisted %s\n", counted(s.Assists, "time"))
		}
		fmt.Fprintf(w, "  Queueing  %s\n", clockTime(s.Queueing))
		fmt.Fprintf(w, "  People    within 1.2 m for %s, up to %d at once; within 3.6 m for %s, up to %d\n",
			clockTime(s.Personal.Time), s.Personal.Peak, clockTime(s.Social.Time), s.Social.Peak)
		fmt.Fprintf(w, "  Distress  %s at the start, %s at its peak, %s at the end\n", report.Count(s.DistressStart), report.Count(s.DistressPeak), report.Count(s.DistressEnd))
	}
	if rough := r.roughness(); rough != "" {
		fmt.Fprintf(w, "  Warning   %s\n", rough)
	}
	if r.ShopTally != nil {
		r.ShopTally.WriteText(w)
	}
	if r.Shot != "" {
		fmt.Fprintln(w, "Picture  ", r.Shot)
	}
}
