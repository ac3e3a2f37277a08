package patients

import (
	"fmt"
	"io"

	"pedal/internal/record"
	"pedal/internal/session"
	"pedal/internal/words"
)

// VoidOptions say why a session counts for nothing, or that it counts after all.
type VoidOptions struct {
	Ride   int64
	Reason string
	Undo   bool
}

// Voided is how a session stands after Void.
type Voided struct {
	Ride   int64  `json:"id"`
	Void   bool   `json:"void"`
	Reason string `json:"reason,omitzero"`

	noun    string
	planned bool
}

// Void takes a session out of plans, ladders, curves and exports. It stays on record.
func Void(store *record.Store, scenes session.Scenes, o VoidOptions) (Voided, error) {
	stored, err := store.Session(o.Ride)
	if err != nil {
		return Voided{}, err
	}
	voided := Voided{Ride: o.Ride, noun: "session", planned: stored.Step != record.Step{}}
	if stored.Outdoors {
		voided.noun = "walk"
	} else if scene, err := scenes.Of(stored); err == nil {
		voided.noun = scene.About().Noun
	}
	if o.Undo {
		return voided, store.Unvoid(o.Ride)
	}
	voided.Void, voided.Reason = true, o.Reason
	return voided, store.Void(o.Ride, o.Reason)
}

func (v Voided) WriteText(w io.Writer) {
	outcome := "counts again"
	if v.planned && v.Void {
		outcome = "is void. Its step of the plan is open again"
	} else if v.Void {
		outcome = "is void. It counts towards nothing"
	}
	fmt.Fprintf(w, "%s %d %s.\n", words.Capital(v.noun), v.Ride, outcome)
}
