package route

import (
	"math"

	"pedal/navigation/geom"
)

const (
	// junctionSlack is how far past a junction's radius a line may run, in
	// metres, and still be passing it: rounding a corner misses its middle.
	junctionSlack = 4
	// legLength is the metres before and after a junction that give the turn.
	legLength = 12
	// forkWithin is the angle inside which another exit could be taken for straight on.
	forkWithin = 40 * geom.Degree
	sharpBend  = 60 * geom.Degree
)

// choices lists the junctions that r passes. One at either end is left out:
// the rider starts facing the right way, and arrives before choosing.
func (s *Streets) choices(r *Route) []Choice {
	var choices []Choice
	var junctions []*Junction
	var passing *Junction
	nearest := 0.0
	for _, p := range r.Points {
		junction, dist := s.JunctionNear(p.Pos)
		if junction == nil || dist > junction.Radius+junctionSlack {
			passing = nil
			continue
		}
		if junction != passing {
			passing, nearest = junction, math.Inf(1)
			choices, junctions = append(choices, Choice{}), append(junctions, junction)
		}
		if dist < nearest {
			nearest = dist
			choices[len(choices)-1] = Choice{Pos: junction.At.On(p.Level), Along: p.Along, Radius: junction.Radius}
		}
	}

	kept := choices[:0:0]
	for i, choice := range choices {
		if choice.Along < junctionSlack || choice.Along > r.Length()-ArrivalRadius {
			continue
		}
		// Each junction is judged on its own stretch, so that a dog-leg is two turns.
		from, to := choice.Along-choice.Radius-legLength, choice.Along+choice.Radius+legLength
		if i > 0 {
			from = max(from, (choices[i-1].Along+choice.Along)/2-junctionSlack/2)
		}
		if i+1 < len(choices) {
			to = min(to, (choices[i+1].Along+choice.Along)/2+junctionSlack/2)
		}
		in := r.streetHeading(from, max(from, 0)+(choice.Along-max(from, 0))*0.4, -1)
		out := r.streetHeading(min(to, r.Length())-(min(to, r.Length())-choice.Along)*0.4, to, 1)
		choice.Angle = geom.Wrap(out - in)
		choice.Turn = turnAmong(in, out, junctions[i].Exits)
		kept = append(kept, choice)
	}
	return kept
}

// turnAmong words a turn so that it fits no other exit: at a fork, neither way
// is straight on.
func turnAmong(in, out float64, exits []float64) Turn {
	turn := TurnBy(geom.Wrap(out - in))
	if turn != Straight {
		return turn
	}
	taken := 0
	for i, exit := range exits {
		if math.Abs(geom.Wrap(exit-out)) < math.Abs(geom.Wrap(exits[taken]-out)) {
			taken = i
		}
	}
	for i, exit := range exits {
		if i == taken || math.Abs(geom.Wrap(exit-in)) > min(forkWithin, math.Abs(geom.Wrap(out-in))+straightWithin) {
			continue
		}
		if geom.Wrap(exits[taken]-exit) > 0 {
			return KeepLeft
		}
		return KeepRight
	}
	return Straight
}

// countTurns counts the junctions where the route turns, and the sharp bends between them.
func countTurns(r *Route) int {
	turns := 0
	for _, choice := range r.Choices {
		if math.Abs(choice.Angle) >= sharpTurn {
			turns++
		}
	}
	for along := float64(legLength); along < r.Length()-legLength; along += spacing {
		bend := geom.Wrap(r.Heading(along+legLength/2, along+legLength) - r.Heading(along-legLength, along-legLength/2))
		if math.Abs(bend) >= sharpBend && !r.turnsAtJunctionNear(along) && !r.crossesNear(along, 2*legLength) {
			turns++
			along += 2 * legLength
		}
	}
	return turns
}

func (r *Route) turnsAtJunctionNear(along float64) bool {
	for _, choice := range r.Choices {
		if choice.Turn == Roundabout && choice.Dist(r.At(along).Vec) < choice.Radius+legLength {
			return true
		}
		if math.Abs(choice.Angle) >= sharpTurn && math.Abs(choice.Along-along) < choice.Radius+legLength {
			return true
		}
	}
	return false
}
