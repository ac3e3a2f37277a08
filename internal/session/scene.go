package session

import (
	"context"
	"fmt"
	"io"

	"pedal/internal/record"
	"pedal/internal/record/export"
	"pedal/internal/record/report"
	"pedal/internal/therapy"
	"pedal/internal/webmap"
)

// Scene is one kind of session, such as the ride through a town. To run one takes a Request.
type Scene interface {
	About() About
	// History reads a patient's sessions in the scene.
	History(store *record.Store, code string) (History, error)
	// Replay prepares to show a stored session again.
	Replay(*Session) (Activity, error)
	// Map draws where a stored session took place.
	Map(*record.Store, record.Session) (*webmap.Map, error)
}

// About is what never changes in a scene.
type About struct {
	Name     string // as the records keep it; it must never change
	Noun     string // for one of its sessions, such as "visit"
	Heading  string // over a list of them
	Pedalled bool   // it needs the bike
	// CountsAsRide puts its sessions in the field "rides" of a list of patients, where the first release counted visits too.
	CountsAsRide bool
	Script       string // a JavaScript module for the console's live and review pages; may be empty
	Export       export.Writers
}

// Request asks for one session. A scene's own options embed Options, and are one.
type Request interface {
	Common() Options
	Scene() Scene
	// Prepare decides what the session is to be, before any equipment is open, so that a mistake is refused at once.
	Prepare(context.Context, *Session) (Activity, error)
}

// Activity is a scene's part in one session. Its methods are called in this order.
type Activity interface {
	// Fit adapts the session to its equipment, or says why it cannot run on that.
	Fit(*Session) error
	// Build does all that is slow. It gives the Supervisor its Director, and completes Frames, Entry and Live.
	Build(context.Context, *Session) error
	// Finish scores the track. The result is what the operator is shown.
	Finish(*Session, *therapy.Track) (record.Score, Result, error)
}

// Result prints as JSON by its field tags, or as text.
type Result interface{ WriteText(io.Writer) }

// Live is a scene's part in the console's view of a running session.
type Live interface {
	// Publish is called on the frame thread after each frame, to copy out what State needs.
	Publish()
	// Check says why one of the scene's own orders cannot be given.
	Check(therapy.Order, therapy.Status) error
	// State is the scene's own JSON fields. The result is nil until the session is over.
	State(common *LiveState, trail []TrailPoint, result Result) any
	// Panel writes the scene's controls, as HTML.
	Panel(io.Writer) error
	Map() *webmap.Map
}

// History is one patient's sessions in one scene. As JSON, its fields join those of the patient.
type History interface {
	// Sessions are oldest first.
	Sessions() []Summary
	// WriteNext says what comes next for the patient, and WriteText lists the sessions.
	WriteNext(io.Writer)
	WriteText(io.Writer)
	Report(*record.Store, record.Patient) (report.Part, error)
}

// Summary is a stored session in a few words, for a list.
type Summary struct {
	record.Session
	Title, Detail, Outcome string
	Figures                []Figure // the same ones in every session of a scene
	Findings               []Figure // those in words that only some have
	// Sessions with one Place can be laid over each other on a map, under the heading Group.
	Place, Group string
}

// Figure is one measure, as people read it.
type Figure struct{ Name, Value string }

// Scenes are all that a program knows.
type Scenes []Scene

// Of finds the scene of a stored session.
func (all Scenes) Of(stored record.Session) (Scene, error) {
	for _, scene := range all {
		if scene.About().Name == stored.Scene {
			return scene, nil
		}
	}
	return nil, fmt.Errorf("session %d is of the scene %.30q, which this Pedal lacks: install a newer release", stored.ID, stored.Scene)
}
