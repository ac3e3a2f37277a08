package travel

import (
	"math"
	"slices"

	"pedal/navigation/geom"
)

// Hands are what a rider does in one step.
type Hands struct {
	Bar         float64 // -1 is full left, and 1 full right
	Left, Right bool    // a button was pressed
	AtRest      bool    // they have stopped, and are not pedalling
}

// Offer is a way that the rider can pick now.
type Offer struct {
	Angle  float64 // from the way in; positive is left
	Picked bool
	Minor  bool // a driveway or the like
	Side   Side // of the handlebar that picks it

	low, high float64 // the band of the handlebar that picks it
	fork      int
	exit      int
}

// chooser reads a handlebar, or two buttons, as a pick among the ways ahead.
type chooser struct {
	offers []Offer
	bar    float64 // steadied; positive is left
	firm   float64 // seconds for which it has been hard over, with no way on that side
	spent  float64 // seconds for which a bar that made the last choice is not heeded
	stale  bool    // it has not been straightened since then

	signal   Side    // of the buttons
	presses  int     // the first means the nearest way on that side, and each more the next
	pressed  float64 // seconds ago
	turnsAll bool    // both were pressed, so the turn on the spot goes on to its end
	faced    float64 // seconds for which a turn on the spot has paused
}

// Places of the handlebar, as a share of full lock.
const (
	straightened = 0.3
	turned       = 0.42
	hardOver     = 0.78
	slack        = 0.1 // by which it must leave a band to change the pick
)

// Times are in seconds.
const (
	steadying  = 0.25 // a tremor is gone in this
	spentFor   = 4
	firmFor    = 1.5
	facingFor  = 2
	bothWithin = 0.4
)

// Offers are the ways to pick from, until the next step.
func (s *Steering) Offers() []Offer { return s.offers }

// Signal is the side that a rider's buttons have asked for, until there is a way on it.
func (s *Steering) Signal() Side { return s.signal }

// AtDeadEnd reports whether the only way on is to turn round.
func (s *Steering) AtDeadEnd() bool {
	return s.waits() && len(s.forks[len(s.forks)-1].exits) == 0 && s.Room < s.gait().lead
}

// spend keeps one turn of the bar from making two choices.
func (c *chooser) spend() { c.spent, c.stale, c.signal, c.presses = spentFor, true, 0, 0 }

// choose heeds the hands, and reports whether a pick changed.
func (s *Steering) choose(hands Hands, dt float64) (changed bool) {
	s.bar += (-hands.Bar - s.bar) * min(dt/steadying, 1)
	s.spent -= dt
	if math.Abs(s.bar) < straightened {
		s.spent, s.stale = 0, false
	}
	s.listOffers()
	s.listen(hands, dt)
	wanted := s.wanted()
	for i, f := range s.forks {
		pick, shown := f.ahead, slices.ContainsFunc(s.offers, func(o Offer) bool { return o.fork == i })
		if wanted != nil && wanted.fork == i {
			pick = wanted.exit
		} else if pick != none && f.exits[pick].gone || pick == none && f.isBegun() {
			pick = f.picked // it is too late to go straight on, or to wait
		}
		if shown || !f.isMajor() {
			f.unseen -= dt
		}
		if pick != f.picked {
			s.pick(i, pick)
			s.listOffers()
			return true
		}
	}
	return false
}

// listOffers takes the first real choice in sight, and the nearest driveway to each side before it.
func (s *Steering) listOffers() {
	s.offers = s.offers[:0]
	var minors [3]Offer // by side
	nearest := [3]float64{s.Along + s.gait().glance, 0, s.Along + s.gait().glance}
	for index, f := range s.forks {
		major := f.isMajor() && (f.decidedAt() < s.Along+s.gait().sight || f.start.metres < s.Along+s.gait().sight/2)
		for i, e := range f.exits {
			offer := Offer{Angle: e.angle, Picked: i == f.picked, Minor: e.minor, Side: e.side, fork: index, exit: i}
			if at := f.parting(e); e.minor && !e.gone && (at < nearest[1+e.side] || offer.Picked) {
				minors[1+e.side], nearest[1+e.side] = offer, at*float64(count(!offer.Picked))
			} else if !e.minor && !e.gone && major {
				s.offers = append(s.offers, offer)
			}
		}
		if f.isMajor() || f.picked != f.ahead {
			break
		}
	}
	for _, side := range [2]Side{Left, Right} {
		// Someone who has settled on the next street does not mean a driveway that comes before it.
		settled := slices.ContainsFunc(s.offers, func(o Offer) bool { return o.Side == side && o.Picked && s.forks[o.fork].unseen <= 0 })
		if minors[1+side].Minor && !settled && !s.stale {
			s.offers = append(s.offers, minors[1+side])
		}
		s.divideBar(side)
	}
}

// divideBar shares one side of the handlebar's travel among the ways on it, the gentlest first.
func (s *Steering) divideBar(side Side) {
	majors, top := 0.0, 1.0
	for _, o := range s.offers {
		if o.Side == side && o.Minor {
			top = hardOver
		} else if o.Side == side {
			majors++
		}
	}
	low := turned
	for i := range s.offers {
		if o := &s.offers[i]; o.Side == side && o.Minor {
			o.low, o.high = hardOver, 1
		} else if o.Side == side {
			o.low, o.high = low, low+(top-turned)/majors
			low = o.high
		}
	}
}

// wanted is the offer that the hands ask for, or nil for none.
func (s *Steering) wanted() (found *Offer) {
	side, held, presses := sideOf(s.bar), math.Abs(s.bar), s.presses
	if s.signal != 0 {
		side = s.signal
	} else if s.spent > 0 || s.Pivot != 0 {
		return nil
	}
	for i := range s.offers {
		switch o := &s.offers[i]; {
		case o.Side != side:
		case s.signal != 0:
			if presses > 0 && (!o.Minor || s.presses > 1) {
				found = o
			}
			presses--
		case o.Picked && held > o.low-slack && held < o.high+slack:
			return o
		case held >= o.low:
			found = o
		}
	}
	return found
}

// listen takes the buttons. The other button cancels a signal, and both at once turn round.
func (s *Steering) listen(hands Hands, dt float64) {
	s.pressed += dt
	ways := 0
	for _, o := range s.offers {
		ways += count(o.Side == s.signal) + count(o.Side == s.signal && o.Minor)
	}
	s.presses = min(s.presses, max(ways, 1))
	for i, down := range [2]bool{hands.Left, hands.Right} {
		switch side := Left - 2*Side(i); {
		case !down:
		case s.AtDeadEnd(), s.signal == -side && s.pressed < bothWithin:
			s.Pivot, s.turnsAll, s.signal, s.presses = s.awayFromKerb(), true, 0, 0
		case s.signal == -side:
			s.signal, s.presses = 0, 0
		default:
			s.signal, s.presses, s.pressed = side, s.presses+1, 0
		}
	}
}

func (s *Steering) awayFromKerb() Side {
	if s.Town.LeftHand {
		return Right
	}
	return Left
}

// turnOnTheSpot answers a bar that is held hard over where no way leads. The body stops and turns to
// that side, pauses to face the door there, and if the bar is still held goes on round.
func (s *Steering) turnOnTheSpot(heading float64, hands Hands, dt float64) {
	const facing, round = 85 * geom.Degree, 125 * geom.Degree
	side, held := sideOf(s.bar), math.Abs(s.bar)
	if s.firm += dt; !s.asksToPivot(side, held, hands.AtRest) {
		s.firm = 0
	}
	aside := geom.Wrap(heading - s.direction(s.underfoot().link).Heading())
	if begun := float64(side)*aside > facing/2; s.Pivot == 0 && (s.firm > firmFor || s.firm > 0 && begun) {
		s.Pivot, s.faced = side, 0
	}
	if !s.turnsAll && (side != s.Pivot || held < straightened) {
		s.Pivot = 0
	}
	s.Facing = false
	if s.Pivot == 0 {
		return
	}
	switch angle := float64(s.Pivot) * aside; {
	case math.Abs(angle) > round:
		here := s.underfoot()
		from, _ := s.project(here.link.back(), here.Vec)
		bar := s.bar
		s.begin(from)
		s.bar = bar
		s.spend()
	case angle > facing && s.faced < facingFor && !s.turnsAll && !s.AtDeadEnd():
		s.faced, s.Facing = s.faced+dt, true
	}
}

func (s *Steering) asksToPivot(side Side, held float64, atRest bool) bool {
	if s.AtDeadEnd() {
		return held > turned && s.spent <= 0
	}
	taken := slices.ContainsFunc(s.offers, func(o Offer) bool {
		// Someone who has stopped well short of a turning means the spot where they are.
		return o.Side == side && (!atRest || s.forks[o.fork].parting(s.forks[o.fork].exits[o.exit]) < s.Along+2*s.gait().lead)
	})
	return held > hardOver && !taken && !s.stale
}
