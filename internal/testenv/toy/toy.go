// Package toy is the smallest whole scene: a stroll due east. It shows all that a new scene must write.
package toy

import (
	"context"
	"fmt"
	"io"

	"pedal/device/action"
	"pedal/internal/record"
	"pedal/internal/record/export"
	"pedal/internal/session"
	"pedal/internal/sim"
	"pedal/internal/therapy"
	"pedal/internal/webmap"
)

// Scene is the stroll.
type Scene struct{}

func (Scene) About() session.About {
	return session.About{Name: "toy", Noun: "stroll", Heading: "Strolls", Export: export.Writers{export.CSV: writeCSV}}
}

func (Scene) Map(*record.Store, record.Session) (*webmap.Map, error) { return lawn, nil }

var lawn = &webmap.Map{Name: "A lawn", Box: webmap.Line{0, -5, 100, 5}}

// Options ask for a stroll.
type Options struct{ session.Options }

func (Options) Scene() session.Scene { return Scene{} }

func (Options) Prepare(context.Context, *session.Session) (session.Activity, error) {
	return new(stroll), nil
}

// Score is the measures of a stroll, and its result.
type Score struct {
	therapy.Score
	Paces int `json:"paces"`
}

func measure(_ record.Session, track *therapy.Track) (Score, error) {
	score := therapy.Measure(track)
	return Score{score, int(score.Distance / 0.7)}, nil
}

func (s Score) WriteText(w io.Writer) { fmt.Fprintln(w, s.Paces, "paces") }

// stroll is the Activity, the Director and the Live of one session.
type stroll struct {
	*therapy.Supervisor
	now sim.Snapshot
}

func (*stroll) Fit(*session.Session) error { return nil }

func (w *stroll) Build(_ context.Context, s *session.Session) error {
	w.Supervisor, s.Title, s.Live = s.Supervisor, "A stroll", w
	w.Director = w
	return nil
}

func (*stroll) Finish(s *session.Session, track *therapy.Track) (record.Score, session.Result, error) {
	score, err := measure(s.Entry, track)
	return score, score, err
}

func (w *stroll) Step(*action.State) {
	w.now.Time += sim.Step
	switch {
	case w.Ending != "":
		w.Done = true
	case !w.Started:
		w.Start()
	case w.Pause == 0:
		w.now.Player.At.X += sim.Step
		if w.Tick() {
			w.Log.Sample(therapy.Sample{Clock: w.Clock, At: w.now.Player.At, Head: action.Seated()})
		}
	}
}

func (w *stroll) Snapshot() *sim.Snapshot { return &w.now }
func (*stroll) Obey(therapy.Order)        {}
func (*stroll) Poll(*action.State)        {}

func (*stroll) Publish()              {}
func (*stroll) Panel(io.Writer) error { return nil }
func (*stroll) Map() *webmap.Map      { return lawn }

func (*stroll) Check(o therapy.Order, _ therapy.Status) error {
	return fmt.Errorf("there is no order %.30q in a stroll", o.Name)
}

func (*stroll) State(*session.LiveState, []session.TrailPoint, session.Result) any { return struct{}{} }
