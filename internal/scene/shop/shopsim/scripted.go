package shopsim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/behaviour/shopper"
	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/internal/spatial"
	"pedal/navigation/corridor"
	"pedal/navigation/geom"
	"pedal/world/market"
)

// Script is a kind of scripted patient.
type Script string

const (
	WithBasket Script = "basket"
	WithCart   Script = "cart"
)

// ScriptedPatient is a scripted patient. It sees what a person would, and acts only
// through the head, the stick, the buttons and the right hand.
type ScriptedPatient struct {
	market  *market.Market
	script  Script
	travel  Travel
	finders [2]*corridor.Finder // inward, onward

	now   *Snapshot
	input *action.State
	steps int

	entered, asked, through bool
	unit                    Target
	lane                    int
	path                    []geom.Pos
	goal                    geom.Vec
	pressing, tries         int // steps into a press; presses so far

	// To get round whoever is in the way.
	mark     geom.Vec
	dodge    float64
	dodgeFor int
}

// NewScriptedPatient makes one that buys its list, pays, and leaves.
func NewScriptedPatient(m *market.Market, script Script, travel Travel) *ScriptedPatient {
	return &ScriptedPatient{
		market: m, script: script, travel: travel, lane: -1, path: make([]geom.Pos, 0, 256), dodge: 1,
		finders: [2]*corridor.Finder{m.Inward.Map.NewFinder(), m.Onward.Map.NewFinder()},
	}
}

// Drive adds to one step's input.
func (e *ScriptedPatient) Drive(now *Snapshot, input *action.State) {
	const listening = 2 * sim.Rate // steps
	e.now, e.input, input.Head, input.Hands = now, input, action.Seated(), [2]action.Hand{}
	if e.steps++; e.steps < listening {
		return
	}
	v, gate := now.Visitor, e.market.Gateways[0]
	product, wanting := v.NextWanted()
	switch {
	case e.pressing > 0:
		e.press(e.unit.At)
	case !e.entered && e.script == WithCart && !now.Shop.Carts[shopper.ThePatient].Present && !e.market.Floor.Contains(v.At):
		e.takeCart()
	case !e.entered:
		e.entered = v.At.Dist(gate.Beyond()) < 1.2 || e.walk(0, gate.Beyond(), 1.2)
	case wanting && !e.asked:
		input.Pressed, e.asked = input.Pressed|action.Hint, true
	case wanting && !v.Queue.Turn:
		e.fetch(product)
	case len(v.Goods) > 0 && !v.Queue.Paid:
		e.checkOut()
	case len(v.Goods) > 0:
		e.leave()
	}
}

func (e *ScriptedPatient) takeCart() {
	for _, row := range e.market.Rows {
		if row.Use != market.ReturnOnly {
			if e.walk(0, row.Approach(), 0.3) {
				e.press(spatial.Lift(row.Point(0, 0.1), market.HandleHeight))
			}
			return
		}
	}
}

func (e *ScriptedPatient) fetch(product market.ProductID) {
	stock := e.now.Shop.Stock
	if slot := market.SlotID(e.unit.Index); e.unit.Kind != OnShelf || e.market.Slots[slot].Product != product || !stock.Has(slot, e.unit.Facing) {
		e.unit = nearestUnit(e.market, stock, product, e.now.Visitor.At)
	}
	if e.unit.Kind == OnShelf && e.walk(1, e.market.Before(market.SlotID(e.unit.Index), 0.8), 0.5) {
		e.press(e.unit.At)
	}
}

func (e *ScriptedPatient) checkOut() {
	v, lanes := e.now.Visitor, e.market.Lanes
	switch q := v.Queue; {
	case q.Turn:
		e.lane = q.Counter
		e.beServed(e.market.Checkouts[q.Counter])
	case q.Lane >= 0 && q.Counter >= 0:
		e.lane, e.through = q.Counter, false
		e.join()
	case q.Lane >= 0:
		e.step(lanes[q.Lane].Place(q.Ahead).At, 0.45, false)
	default:
		if e.lane < 0 || e.steps%(20*sim.Rate) == 0 {
			e.lane, e.through = e.shortestQueue(), false
		}
		if e.lane >= 0 {
			e.join()
		}
	}
}

// join goes to a lane's mouth, and from there up it.
func (e *ScriptedPatient) join() {
	lane := e.market.Lanes[e.lane]
	if e.through = e.through || e.walk(1, lane.Mouth(), 0.45); e.through {
		e.step(lane.At, 0.45, false)
	}
}

func (e *ScriptedPatient) shortestQueue() int {
	best, counters := -1, e.now.Shop.Counters
	for i, counter := range counters {
		if counter.Open && (best < 0 || counter.Waiting < counters[best].Waiting) {
			best = i
		}
	}
	return best
}

func (e *ScriptedPatient) beServed(counter market.Checkout) {
	v := e.now.Visitor
	unloaded := true
	for _, item := range e.now.Shop.Items {
		unloaded = unloaded && (item.Owner != shopper.ThePatient || item.Where != shopper.InHand && item.Where != shopper.InCart)
	}
	switch {
	case !unloaded:
		if e.step(counter.Stand(market.Unloading).At, 0.7, false) {
			e.press(beltStart(counter))
		}
	case v.Saying.Phrase == declined:
		e.input.Pressed |= action.ShowMap
	case v.Asked && v.Saying.Phrase == "":
		e.input.Pressed |= action.Hint
	default:
		e.step(counter.Stand(market.Paying).At, 0.5, false)
	}
	e.through = false
}

func (e *ScriptedPatient) leave() {
	out := e.market.Checkouts[e.lane].Out()
	if e.through = e.through || e.step(out, 0.5, false); !e.through {
		return
	}
	for i, door := range e.market.Doorways {
		if e.market.Layout.Doors[i].Exit {
			e.walk(1, door.Point(0, 4), 0.5)
			return
		}
	}
}

// press holds the right hand out towards a point, squeezes, and draws it back.
func (e *ScriptedPatient) press(at mgl32.Vec3) {
	const aiming, squeezing, resting = 40, 75, 90 // steps
	seat := e.now.Player
	local := spatial.Lift(spatial.Flat(at).Sub(seat.At.Vec).Rotate(-seat.Heading), float64(at.Y()))
	if e.pressing == 0 {
		e.unit.At = at
	}
	e.face(spatial.Flat(local).Heading())
	palm := mgl32.Vec3{0.15, 1.3, -0.1}
	if e.tries%3 == 2 && local.Sub(palm).Len() < 1.5 { // reach past whatever is in the way
		palm = palm.Add(local.Sub(palm).Mul(0.7))
	}
	pose := action.Pose{Position: palm, Orientation: mgl32.QuatBetweenVectors(mgl32.Vec3{0, 0, -1}, local.Sub(palm))}
	hand := action.Hand{Pose: pose, Tracked: true, Aim: pose, Aims: true}
	if e.pressing = (e.pressing + 1) % resting; e.pressing > aiming && e.pressing < squeezing && e.means(&e.now.Visitor.Hands[1]) {
		hand.Grip = 1
	}
	if e.input.Hands[1] = hand; e.pressing == 0 {
		e.unit.Kind, e.tries = NoTarget, e.tries+1
	}
}

// means reports whether squeezing would do what was meant, and not act on something in the way.
func (e *ScriptedPatient) means(hand *VisitorHand) bool {
	switch t := hand.Target; {
	case hand.Held != noItem:
		return true
	case e.input.Turn != 0: // the aim is about to swing
		return false
	case t.Kind == OnShelf:
		return e.unit.Kind == OnShelf && t.Index == e.unit.Index
	case t.Kind == AnItem:
		return e.now.Visitor.Queue.Turn && e.now.Shop.Items[t.Index].Owner == shopper.ThePatient
	default:
		return t.Kind == Belt || t.Kind == CartRow
	}
}

// face turns the head to a bearing from the seat, and flicks the stick if that is far round.
func (e *ScriptedPatient) face(bearing float64) {
	e.input.Head.Orientation = mgl32.QuatRotate(float32(bearing), mgl32.Vec3{0, 1, 0})
	if math.Abs(bearing) > 0.7*snapTurn && (e.steps%16 < 8 || e.now.Visitor.Flat) {
		e.input.Turn = -math.Copysign(1, bearing)
	}
}

// walk follows a path on one of the maps, and reports whether it is there.
func (e *ScriptedPatient) walk(ways int, goal geom.Vec, near float64) bool {
	at := e.now.Visitor.At
	if at.Dist(goal) < near {
		return true
	}
	if goal != e.goal || e.steps%sim.Rate == 0 {
		e.goal = goal
		e.path, _ = e.finders[ways].Find(e.path[:0], corridor.Query{From: at.On(0), To: goal.On(0), Radius: 0.35, Clearance: 0.8, Snap: 2})
	}
	for len(e.path) > 0 && e.path[0].Dist(at) < 0.55 {
		e.path = e.path[:copy(e.path, e.path[1:])]
	}
	if len(e.path) > 0 {
		goal = e.path[0].Vec
	}
	e.step(goal, 0, true)
	return false
}

// step heads straight for a point, and reports whether it is there.
func (e *ScriptedPatient) step(to geom.Vec, near float64, dodges bool) bool {
	const patience, headway = 2 * sim.Rate, 0.5 // steps; metres
	at := e.now.Visitor.At
	if at.Dist(to) < near {
		return true
	}
	if e.steps%patience == 0 {
		if at.Dist(e.mark) < headway {
			// Each try goes another way.
			e.dodge, e.dodgeFor = -math.Copysign(1+math.Mod(float64(e.steps)*math.Phi, 1.2), e.dodge), sim.Rate
		}
		e.mark = at
	}
	bearing := to.Sub(at).Heading() - e.now.Player.Heading
	if e.dodgeFor--; e.dodgeFor > 0 && dodges {
		bearing += e.dodge
	}
	if e.face(geom.Wrap(bearing)); e.travel != Teleport || e.now.Visitor.Flat || e.steps%50 < 10 {
		e.input.Walk = 1
	}
	return false
}
