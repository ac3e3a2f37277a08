package shop

import (
	_ "embed"
	"html/template"
	"io"

	"pedal/assets/phrases"
	"pedal/device/latest"
	"pedal/internal/record"
	"pedal/internal/scene/shop/exposure"
	"pedal/internal/session"
	"pedal/internal/therapy"
	"pedal/internal/webmap"
)

//go:embed panel.html
var panelSource string

var panel = template.Must(template.New("panel").Parse(panelSource))

// live is a running visit, as the console follows it.
type live struct {
	activity *Activity
	latest   latest.Value[VisitState]
	people   livePeople
}

// State is the visit's own part of a session's live state.
type State struct {
	Tills  int            `json:"tills"`
	Visit  VisitState     `json:"visit"`
	Result session.Result `json:"visited,omitzero"`
	Fear   *record.Fear   `json:"fear,omitzero"` // that is being tested

	// These come only with the track, which a page asks for if it has a map.
	Shoppers []webmap.Spot `json:"shoppers,omitzero"` // and their companions
	Staff    []webmap.Spot `json:"staff,omitzero"`
}

// VisitState is how a visit stands at one moment.
type VisitState struct {
	Running  bool             `json:"running"`
	Ending   bool             `json:"ending"` // it waits only for the last rating
	Clock    float64          `json:"t_s"`
	Dials    exposure.Dials   `json:"dials"`
	Open     int              `json:"tills_open"`
	Ahead    int              `json:"queue"` // what the dial comes to; -1 if it is left to chance
	Mood     int              `json:"mood"`  // likewise
	Lasting  exposure.Lasting `json:"events"`
	Distress int              `json:"distress"` // the latest rating; -1 before the first
	AskNow   bool             `json:"ask_for_distress"`
	Paused   bool             `json:"paused"`
	Prompt   string           `json:"prompt"`
	RestDue  bool             `json:"rest_due"`
	Inside   int              `json:"inside"`
	Items    int              `json:"items"`
	Got      int              `json:"items_got"`
	Queueing bool             `json:"queueing"`
	Task     string           `json:"task,omitzero"` // in words
	TaskDone bool             `json:"task_done"`
	Paid     bool             `json:"paid"`
	X        float64          `json:"x_m"` // of the patient, as in the layout
	Z        float64          `json:"z_m"`

	// The encounters are named off the frame thread, since that allocates.
	Awaited         []string `json:"awaited,omitzero"`
	Missed          []string `json:"missed,omitzero"`
	awaited, missed exposure.Encounters
}

func (l *live) Publish() {
	v, now := l.activity.Director, l.activity.Simulation.Snapshot()
	state := VisitState{
		Ending: v.Ending != "", Clock: v.Clock, Dials: v.Dials, Lasting: v.Lasting, Distress: v.Distress, AskNow: v.AskNow,
		Paused: v.Pause != 0, Prompt: v.Prompt, RestDue: v.RestDue, Inside: now.Shop.Tally.Inside, Open: min(v.Dials.Tills(), len(now.Shop.Counters)),
	}
	state.TaskDone, state.Ahead, state.Mood = v.TaskDone, v.Dials.Ahead(), v.Dials.Impatience()
	state.awaited, state.missed = v.Awaited, v.Missed
	if p := now.Visitor; p != nil {
		state.Items, state.Queueing, state.Paid, state.X, state.Z = len(p.List), p.Queue.Lane >= 0, p.Queue.Paid, p.At.X, p.At.Z
		for _, wanted := range p.List {
			if wanted.Got {
				state.Got++
			}
		}
	}
	l.latest.Offer(&state)
	l.people.publish(now.Shop.People)
}

func (l *live) State(common *session.LiveState, trail []session.TrailPoint, result session.Result) any {
	state := State{Tills: len(l.activity.Market.Checkouts), Visit: l.latest.Get(), Result: result, Fear: l.activity.Fear}
	if len(trail) > 0 {
		state.Shoppers, state.Staff = l.people.spots()
	}
	state.Visit.Task = l.activity.setup.Task.Words()
	state.Visit.Awaited, state.Visit.Missed = state.Visit.awaited.Names(), state.Visit.missed.Names()
	state.Visit.Running = common.Stage != "loading" && common.Stage != "over"
	return state
}

func (*live) Check(o therapy.Order, _ therapy.Status) error { return exposure.Check(o) }

func (l *live) Map() *webmap.Map { return webMap(l.activity.Market) }

func (l *live) Panel(w io.Writer) error {
	const usualMost = 100                    // shoppers: a longer slider would be too coarse
	type line struct{ Name, English string } // the name is an order's
	shown := struct {
		Tills, Room, Queue int
		Lines              []line
		Task               string
	}{Tills: len(l.activity.Market.Checkouts), Queue: l.activity.Simulation.Shop.LongestQueue(), Room: min(max(usualMost, l.activity.setup.Crowd), l.activity.Simulation.Shop.Capacity())}
	shown.Task = l.activity.setup.Task.Words()
	book, err := phrases.OpenShop("en")
	if err != nil {
		return err
	}
	for _, name := range exposure.LineNames() {
		shown.Lines = append(shown.Lines, line{string(name), book.Say(name, "…")})
	}
	return panel.Execute(w, shown)
}
