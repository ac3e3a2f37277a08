package market

import (
	"slices"

	"pedal/navigation/geom"
)

// A counter's sizes, and where things are along it, in metres.
const (
	CounterWidth  = 2.4 // lane, desk and cashier
	CounterLength = 4.6
	DeskHeight    = 0.86
	DeskWidth     = 0.62
	LaneWidth     = 1.0

	BeltStart = 0.15
	BeltEnd   = 2.05
	ScannerAt = 2.35
	TrayStart = 2.65
	TrayEnd   = 4.5

	// DeskRight is how far the middle of the desk is to the right of the middle of the lane.
	DeskRight = -0.4 - DeskWidth/2

	unloadAt = 0.5
	laneEnd  = unloadAt + 2*Spacing + 1.4 // past the cart of someone who packs
)

// Station is a place at which a shopper stops beside a counter.
type Station int

const (
	Unloading Station = iota
	Paying
	Packing
	Stations = 3
)

// Checkout is a counter. Its frame is on the line that shoppers walk, level with the start of the desk.
type Checkout struct{ Frame }

func checkoutOf(c Counter) Checkout {
	return Checkout{Frame{c.At, c.Facing.Forward()}.Moved(CounterWidth/2-LaneWidth+0.4, -CounterLength/2)}
}

// Stand is where a shopper stands at a station.
func (c Checkout) Stand(s Station) Frame { return c.Moved(0, unloadAt+float64(s)*Spacing) }

// OnDesk is the point on the desk's middle line, so far along.
func (c Checkout) OnDesk(along float64) geom.Vec { return c.Point(DeskRight, along) }

// booth is the desk, and the cashier's side behind it.
func (c Checkout) booth() Rect {
	const width = CounterWidth - LaneWidth
	return Rect{c.Moved(-0.4-width/2, CounterLength/2), width, CounterLength}
}

// Cashier is where the cashier stands, facing the lane.
func (c Checkout) Cashier() Frame {
	return Frame{c.Point(DeskRight-DeskWidth/2-0.17, ScannerAt), c.Forward.Left().Scale(-1)}
}

// Terminal is where the card reader stands, at TerminalHeight.
func (c Checkout) Terminal() geom.Vec { return c.Point(-0.44, ScannerAt+0.2) }

const TerminalHeight = 1.08

// Out is where a shopper with a cart is clear of the counter.
func (c Checkout) Out() geom.Vec { return c.Point(0, laneEnd+0.4) }

// Lane is a straight queue. Its frame is its first place, and faces the way that it moves.
type Lane struct {
	Frame
	Places int
	Area   Rect  // which only those in the queue may enter
	Feeds  []int // for a single line, its counters
	Fed    bool  // for a counter's own queue: a single line feeds it
}

// Place is where a shopper stands with so many places ahead of them.
func (l Lane) Place(ahead int) Frame { return l.Moved(0, -float64(ahead)*Spacing) }

// Mouth is the point on the free floor from which the lane is entered.
func (l Lane) Mouth() geom.Vec { return l.Point(0, -l.length()-0.7) }

// Out is where a shopper with a cart is clear of a single line's head.
func (l Lane) Out() geom.Vec { return l.Point(0, lineHead+0.4) }

// length runs from the first place to the back of someone in the last.
func (l Lane) length() float64 { return float64(l.Places-1)*Spacing + 0.4 }

// lineHead is the room for the cart of the first in a single line.
const lineHead = 1.4

func (m *Market) addCounters() {
	l := m.Layout
	for i, counter := range l.Counters {
		c, of := checkoutOf(counter), object{"counter", i, counter.Label}
		lane := Lane{Frame: c.Moved(0, unloadAt-Spacing), Places: counter.Places, Fed: counter.Queue != ""}
		// The area is as wide as the counter, so that those of a row of counters leave no slots between them.
		const middle = LaneWidth - 0.4 - CounterWidth/2
		lane.Area = span(lane.Point(middle, -lane.length()), c.Point(middle, laneEnd), CounterWidth)
		m.Checkouts, m.Lanes = append(m.Checkouts, c), append(m.Lanes, lane)
		m.Solids = append(m.Solids, Solid{c.booth(), Furniture, DeskHeight, of}, Solid{lane.Area, InLine, 0, of})
	}
	for i, q := range l.Queues {
		lane := Lane{Frame: Frame{q.Head, q.Head.Sub(q.Tail).Unit()}, Places: 1 + int(q.Head.Dist(q.Tail)/Spacing+0.01)}
		lane.Area = span(lane.Point(0, -lane.length()), lane.Point(0, lineHead), LaneWidth)
		for c, counter := range l.Counters {
			if l.queueNamed(counter.Queue) == i {
				lane.Feeds = append(lane.Feeds, c)
			}
		}
		m.Lanes = append(m.Lanes, lane)
		m.Solids = append(m.Solids, Solid{lane.Area, InLine, 0, object{"queue", i, q.Label}})
	}
}

// queueNamed is the index of a single line, or -1.
func (l *Layout) queueNamed(name string) int {
	return slices.IndexFunc(l.Queues, func(q Queue) bool { return name != "" && fold(q.Name) == fold(name) })
}
