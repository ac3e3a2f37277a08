package crowd

import (
	"pedal/navigation/avoid"
	"pedal/navigation/geom"
)

// Twin stands in for a driven body on a second level. Bodies heed only those on
// their own, and at the foot of a ramp two levels share the same ground.
type Twin struct {
	id      avoid.ID
	present bool
}

// Keep puts the twin where its body is, on a level. On the body's own level, or in a full crowd, there is none.
func (t *Twin) Keep(bodies *avoid.Crowd, of avoid.ID, level geom.Level) {
	at := bodies.Pos(of)
	if at.Level == level {
		t.Remove(bodies)
		return
	}
	if !t.present {
		id, err := bodies.Add(bodies.Body(of), at.On(level))
		t.id, t.present = id, err == nil
	}
	if t.present {
		_ = bodies.Place(t.id, at.On(level), bodies.Velocity(of)) // a driven body may be anywhere
	}
}

// Remove takes the twin out, if there is one.
func (t *Twin) Remove(bodies *avoid.Crowd) {
	if t.present {
		bodies.Remove(t.id)
	}
	t.present = false
}

// Is reports whether a body is the twin.
func (t *Twin) Is(id avoid.ID) bool { return t.present && t.id == id }
