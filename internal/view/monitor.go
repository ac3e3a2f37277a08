package view

import (
	"strconv"
	"strings"

	"pedal/internal/sim"
	"pedal/render"
)

// monitor writes the operator's notes into buffers that it reuses each frame.
type monitor struct {
	keys    []string
	instead []string // a stage's own keys, for this frame
	buffers [48][256]byte
	used    int
}

func newMonitor(keys string) monitor {
	return monitor{keys: strings.FieldsFunc(keys, func(r rune) bool { return r == '\n' })}
}

func (m *monitor) reset() { m.used, m.instead = 0, nil }

// text is an empty line that lasts until the next frame.
func (m *monitor) text() words {
	m.used++
	return m.buffers[m.used%len(m.buffers)][:0]
}

type words []byte

func (w words) add(text string) words { return append(w, text...) }
func (w words) whole(n int) words     { return strconv.AppendInt(w, int64(n), 10) }
func (w words) tenths(v float64) words {
	return strconv.AppendFloat(w, v, 'f', 1, 64)
}

func (w words) clock(seconds float64) words {
	s := int(seconds)
	return w.whole(s / 60).add(":").whole(s % 60 / 10).whole(s % 10)
}

func (v *View) note(note render.Note, text words) {
	if note.Text = text; len(text) > 0 {
		v.list.Notes = append(v.list.Notes, note)
	}
}

func (r *Ride) composeMonitor(v *View, m *Moment, body sim.Body) {
	const kmh = 3.6
	text, status := v.monitor.text, m.Status
	v.note(render.Note{Corner: render.TopLeft, Size: 1.5}, text().tenths(body.Speed*kmh).add(" km/h    ").clock(status.Clock))
	if m.Status.Heart.Known {
		v.note(render.Note{Corner: render.TopLeft}, text().add("Heart rate ").whole(int(m.Status.Heart.Value)))
	}
	if r.Route != nil {
		v.note(render.Note{Corner: render.TopLeft, Progress: float32(max(status.Progress, 0.001))},
			text().whole(int(status.Progress*r.Route.Length())).add(" of ").whole(int(r.Route.Length())).add(" m, checkpoint ").
				whole(status.Reached).add(" of ").whole(len(r.Route.Checkpoints)))
	}
	v.note(render.Note{Corner: render.TopRight}, text().add(r.Title))
	v.note(render.Note{Corner: render.BottomRight, Size: 0.7}, text().add(r.Town.Credit))
}

// composeAlerts shows what the operator must know or do, in any scene.
func (v *View) composeAlerts(m *Moment) {
	text, status := v.monitor.text, m.Status
	keys := v.monitor.keys
	if v.monitor.instead != nil {
		keys = v.monitor.instead
	}
	for _, line := range keys {
		v.note(render.Note{Corner: render.BottomLeft, Size: 0.75}, text().add(line))
	}
	for line := range strings.SplitSeq(status.Prompt, "\n") {
		v.note(render.Note{Corner: render.Centre, Alert: status.Pause != 0 && !sharedScreen(m)}, text().add(line))
	}
	if status.Rating >= 0 {
		v.note(render.Note{Corner: render.Centre}, text().add("Sickness, 0 to 20: ").whole(status.Rating).add("   Enter records it"))
	}
	if status.RestDue {
		v.note(render.Note{Corner: render.TopRight, Alert: true}, text().add("Time to offer a rest"))
	}
	v.note(render.Note{Corner: render.TopRight, Alert: true}, text().add(m.Warning))
}
