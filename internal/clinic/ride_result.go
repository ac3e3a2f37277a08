package clinic

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"pedal/internal/app"
	"pedal/internal/display"
	"pedal/internal/profile"
	"pedal/internal/record"
	"pedal/internal/therapy"
)

// RideResult is the measures of a ride, a replay or a walk.
type RideResult struct {
	ID        int64         `json:"id,omitzero"`
	Patient   string        `json:"patient,omitzero"`
	Phase     therapy.Phase `json:"phase,omitzero"`
	Simulated bool          `json:"simulated"`
	Rider     string        `json:"rider,omitzero"`
	From      string        `json:"from"`
	To        string        `json:"to"`
	*Showing
	therapy.Score
	Shot string `json:"shot,omitzero"`

	junctions []string
}

// Showing is how a ride was shown.
type Showing struct {
	Display      display.Kind     `json:"display"`
	Runtime      *string          `json:"runtime"`
	SessionState string           `json:"session_state,omitzero"`
	Renderer     string           `json:"renderer,omitzero"`
	Frames       int              `json:"frames"`
	Drawn        int              `json:"frames_drawn"`
	Smoothness   *profile.Summary `json:"smoothness,omitzero"`
	Allocations  map[string]int   `json:"allocations,omitzero"` // in frames, by function; only with a trace
}

func newRideResult(ride record.Ride, score therapy.Score) *RideResult {
	return &RideResult{
		ID: ride.ID, Patient: ride.Patient, Phase: ride.Phase, Simulated: ride.Simulated(), Rider: ride.Rider,
		From: ride.From, To: ride.To, Score: score, junctions: ride.Junctions,
	}
}

func newShowing(outcome app.Outcome) *Showing {
	info := outcome.Display
	showing := &Showing{Display: info.Kind, SessionState: info.State, Renderer: info.Renderer, Frames: outcome.Frames, Drawn: outcome.Drawn}
	showing.Smoothness, showing.Allocations = outcome.Smoothness, outcome.Allocations
	if info.Runtime != "" {
		showing.Runtime = &info.Runtime
	}
	return showing
}

// roughness says how the picture fell short, or is empty. s may be nil.
func (s *Showing) roughness() string {
	if s == nil {
		return ""
	}
	return strings.Join(s.Smoothness.Faults(), "; ")
}

func (r *RideResult) WriteText(w io.Writer) {
	fmt.Fprintln(w, r.heading())
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	defer table.Flush()
	row := func(name, format string, values ...any) {
		fmt.Fprintf(table, "  %s\t"+format+"\n", append([]any{name}, values...)...)
	}
	count := func(name string, n *int) {
		if n != nil {
			row(name, "%d", *n)
		}
	}

	if r.Arrived != nil {
		row("Arrived", "%s", map[bool]string{true: "yes", false: "no"}[*r.Arrived])
	}
	if r.EndedBy != nil && *r.EndedBy != therapy.ByArrival {
		row("Ended by", "%s", strings.ReplaceAll(string(*r.EndedBy), "_", " "))
	}
	if r.Duration != nil {
		row("Time", "%s", clockTime(*r.Duration))
	}
	row("Distance", "%.0f m", r.Distance)
	if r.RouteLength != nil {
		row("Route", "%.0f m; %d of %d checkpoints reached", *r.RouteLength, *r.CheckpointsReached, *r.Checkpoints)
	}
	if r.Efficiency != nil {
		row("Efficiency", "%.2f", *r.Efficiency)
	}
	count("Wrong turns", r.WrongTurns)
	for _, junction := range r.WrongTurnsAt {
		if junction > 0 && junction <= len(r.junctions) {
			row("", "at junction %d  %s", junction, r.junctions[junction-1])
		}
	}
	count("Reversals", r.Reversals)
	count("Hesitations", r.Hesitations)
	count("Hints", r.Hints)
	if r.Assists != nil && *r.Assists > 0 {
		row("Steering assisted", "%s, %.1f s in all", counted(*r.Assists, "time"), *r.AssistedTime)
	}
	count("Pauses", r.Pauses)
	count("Worst sickness", r.SicknessPeak)
	if r.CadenceMean != nil {
		row("Cadence", "%.0f a minute", *r.CadenceMean)
	}
	if r.Work != nil {
		row("Power", "%.0f W; %.1f kJ in all", *r.PowerMean, *r.Work)
	}
	if r.HeartMean != nil && r.HeartPeak != nil {
		row("Heart rate", "%.0f a minute; %.0f at most", *r.HeartMean, *r.HeartPeak)
	}
	if r.PointingError != nil {
		row("Pointing error", "%+.0f°", *r.PointingError)
	}
	if r.LandmarkHits != nil {
		row("Landmarks", "%d of %d remembered; %d of %d false alarms", *r.LandmarkHits, *r.LandmarksSeen, *r.FalseAlarms, *r.LandmarksUnseen)
	}
	if r.LandmarkOrder != nil {
		row("Their order", "%.2f (rank correlation)", *r.LandmarkOrder)
	}
	if rough := r.roughness(); rough != "" {
		row("Warning", "%s", rough)
	}
	if r.Shot != "" {
		row("Picture", "%s", r.Shot)
	}
}

func (r *RideResult) heading() string {
	heading := "Track"
	if r.ID != 0 {
		heading = fmt.Sprintf("Ride %d", r.ID)
	}
	if r.Phase != "" {
		heading += ", " + string(r.Phase)
	}
	if r.To != "" {
		heading += fmt.Sprintf(": %s to %s", r.From, r.To)
	}
	if r.Simulated {
		heading += " (simulated rider)"
	}
	return heading
}
