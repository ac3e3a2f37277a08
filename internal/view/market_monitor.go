package view

import (
	"strings"

	"pedal/internal/therapy"
	"pedal/render"
)

var (
	visitKeys  = strings.Split(therapy.VisitKeys, "\n")
	replayKeys = []string{"Space: pause    Esc: end    Drag: look round"}
	lineNames  = therapy.LineNames()
)

// composeMonitor shows the operator the dials, and how the visit stands. A patient on a flat
// screen reads it too, and must not learn from it that their card is about to be declined.
func (s *Market) composeMonitor(v *View, m *Moment) {
	text, board := v.monitor.text, s.Board
	discreet := board != nil && !board.AllKeys && !s.Replay && sharedScreen(m)
	if !discreet {
		v.note(render.Note{Corner: render.TopRight}, text().add(s.Title))
		v.note(render.Note{Corner: render.TopLeft, Size: 1.5}, text().clock(m.Status.Clock).add("    ").whole(m.After.Shop.Tally.Inside).add(" people"))
	}
	if board == nil {
		return
	}
	if board.Distress >= 0 && !discreet {
		v.note(render.Note{Corner: render.TopLeft, Progress: float32(board.Distress)/therapy.WorstDistress + 0.001}, text().add("Distress ").whole(board.Distress))
	}
	if board.Turning || !discreet {
		v.note(render.Note{Corner: render.TopRight, Size: 0.7}, text().dials(board))
	}
	for i, on := range [...]bool{board.Lasting.Rush, board.Lasting.SlowQueue, board.Lasting.DeclinedCard} {
		if on && !discreet {
			v.note(render.Note{Corner: render.TopRight}, text().add([...]string{"A rush", "A slow queue", "Their card will be declined"}[i]))
		}
	}
	if len(v.monitor.keys) == 0 {
		return
	} else if s.Replay {
		v.monitor.instead = replayKeys
		return
	}
	// On a flat screen, the whole list of keys would hide the patient's own.
	if v.monitor.instead = visitKeys[:1]; board.AllKeys {
		v.monitor.instead = visitKeys
		v.note(render.Note{Corner: render.TopRight, Size: 0.75}, text().add("T says: ").add(s.lines[board.Line]))
	}
	if board.Typing >= 0 {
		v.note(render.Note{Corner: render.Centre}, text().whole(board.Typing).add("   Enter records it as distress, I as sickness"))
	} else if board.AskNow {
		v.note(render.Note{Corner: render.TopRight}, text().add("Ask for their distress, 0 to 100"))
	}
}

// sharedScreen reports whether the patient looks at the operator's own screen.
func sharedScreen(m *Moment) bool { return m.After.Visitor != nil && m.After.Visitor.Flat }

// dials lists those that the keys turn, with the chosen one in brackets.
func (w words) dials(board *therapy.Board) words {
	for i, name := range therapy.DialNames[:therapy.KeyedDials] {
		open, shut := " ", " "
		if i == board.Dial {
			open, shut = "[", "]"
		}
		if w = w.add(open).add(name).add(" "); board.Dials.Get(name) < 0 {
			w = w.add("all").add(shut)
		} else {
			w = w.whole(int(board.Dials.Get(name))).add(shut)
		}
	}
	return w
}
