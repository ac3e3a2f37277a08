package guide

import (
	"math"

	"pedal/assets/phrases"
	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// A walker is taught a pavement and its crossings, and not only a street.

const (
	// All in metres.
	byLine      = 2.5 // from the route's line, within which a walker is on it
	offLine     = 5.5
	rejoinAhead = 20
)

var walkersPhrases = []phrases.Key{phrases.CrossLeft, phrases.CrossRight, phrases.MissedCrossing, phrases.OtherSide}

// cueReach is the metres before a junction's edge at which its turn is said.
func (g *Guide) cueReach() float64 {
	const onFoot = 4 // metres: any sooner, and it is forgotten by the corner
	if g.walks() {
		return onFoot + cueTime*g.rider.Speed
	}
	return cueDistance + cueTime*g.rider.Speed
}

// edgeOf is the metres along the route at which a junction begins. A walker meets only one corner of a wide one.
func (g *Guide) edgeOf(choice route.Choice) float64 {
	const corner = 7 // metres
	if g.walks() && choice.Turn != route.Roundabout {
		return choice.Along - min(choice.Radius, corner)
	}
	return choice.Along - choice.Radius
}

// onceOver words a turn for someone who is in the road, and must not take it yet.
func onceOver(turn route.Turn) phrases.Key {
	switch turn {
	case route.Left:
		return phrases.OverLeft
	case route.Right:
		return phrases.OverRight
	}
	return phrases.FollowMe
}

func (g *Guide) walks() bool { return g.lesson.Ways != nil && g.lesson.Route.As == route.Walker }

func (g *Guide) onLine() bool {
	return g.watch.Off <= 0 && (!g.walks() || g.watch.aside < byLine && !g.orders.InRoad)
}

// aheadOnRoute is the spot to lead to.
func (g *Guide) aheadOnRoute() geom.Pos {
	r, along := g.lesson.Route, g.watch.Along
	if !g.walks() {
		return r.At(along + leadAhead)
	}
	return beforeBend(func(metres float64) geom.Pos { return r.At(along + metres) })
}

// onOtherSide reports whether a walker is in the right street, but away from the taught pavement.
// Any way through a junction will do, and a crossing is never interrupted.
func (g *Guide) onOtherSide() bool {
	const margin = 5 // metres
	if !g.walks() || g.watch.Off > 0 || g.watch.aside < offLine || g.orders.AtKerb || g.orders.InRoad || g.quiet < sentenceTime {
		return false
	}
	for _, choice := range g.lesson.Route.Choices {
		if choice.Dist(g.rider.At.Vec) < choice.Radius+margin {
			return false
		}
	}
	return true
}

// meetOtherSide leads back to a crossing that was just missed, or else on to the taught pavement.
func (g *Guide) meetOtherSide() state {
	const justPassed = 12 // metres
	r, phrase, goal := g.lesson.Route, phrases.OtherSide, g.watch.Along+rejoinAhead
	for _, crossing := range r.Crossings {
		if math.Abs(crossing.Along-g.watch.lastBy) < offLine && crossing.From.Dist(g.rider.At.Vec) < justPassed && math.Abs(g.bearingOf(crossing.From.Vec)) > math.Pi/2 {
			phrase, goal = phrases.MissedCrossing, crossing.Along+crossing.From.Dist(crossing.To.Vec)
		}
	}
	g.did(Lost, -1, otherSide)
	g.say(Line{Phrase: phrase})
	g.back.leftAt = g.watch.Along
	g.back.aimAtLine(r, goal)
	return searching
}

func (w *wayBack) aimAtLine(r *route.Route, along float64) {
	w.lost, w.aside, w.path = true, true, w.path[:0]
	w.goal = route.Checkpoint{Pos: r.At(along), Along: along}
}

// sign is a turn onto a crossing or off it, which no junction's instruction gives.
type sign struct {
	from, until float64 // metres along the route between which it may be said
	phrase      phrases.Key
	heading     float64
}

func signsOf(r *route.Route) (signs []sign) {
	const (
		sharp = 55 * geom.Degree
		// A crossing is often set back round a corner, so the way before and after it is taken from farther off.
		near, far = 3.0, 11.0 // metres
		warning   = 12        // metres
	)
	add := func(s sign, turn float64, left, right phrases.Key) {
		if s.phrase = left; turn < 0 {
			s.phrase = right
		}
		if math.Abs(turn) > sharp {
			signs = append(signs, s)
		}
	}
	for i, crossing := range r.Crossings {
		over := crossing.To.Sub(crossing.From.Vec)
		start, end := crossing.Along, crossing.Along+over.Len()
		if start > near+1 && (i == 0 || r.Crossings[i-1].To.Dist(crossing.From.Vec) > far) {
			turn := geom.Wrap(over.Heading() - r.Heading(start-far, start-near))
			add(sign{from: start - warning, until: start - 1, heading: over.Heading()}, turn, phrases.CrossLeft, phrases.CrossRight)
		}
		if end+near+1 < r.Length() {
			onward := r.Heading(end+near, end+far)
			add(sign{from: start + 1, until: end + 2, heading: onward}, geom.Wrap(onward-over.Heading()), phrases.OverLeft, phrases.OverRight)
		}
	}
	return signs
}

// signpost says the next sign. Signs fade with the cue of the nearest junction.
func (g *Guide) signpost() {
	t, along := &g.teach, g.watch.Along
	for t.nextSign < len(t.signs) && along > t.signs[t.nextSign].until {
		t.nextSign, t.signed = t.nextSign+1, false
	}
	if t.nextSign == len(t.signs) || along < t.signs[t.nextSign].from || g.orders.AtKerb || g.watch.aside > byLine {
		return
	}
	s, cue := t.signs[t.nextSign], g.nearestCue()
	pressing := s.until-along < 2*sentenceTime*g.rider.Speed && g.quiet >= shortSentence
	if !t.signed && cue <= Speak && (g.quiet >= sentenceTime || pressing) {
		t.signed = true
		if line := (Line{Phrase: s.phrase}); !g.goesWithoutSaying(line, cue) {
			g.say(line)
			g.did(Directed, -1, string(s.phrase))
		}
	}
	if t.signed && cue <= Point {
		g.wish.point(s.heading)
	}
}

// signComesFirst reports whether a junction's instruction must wait, or it would be heard as a sign's.
func (g *Guide) signComesFirst(choice route.Choice) bool {
	const room = 6 // metres in which to say it afterwards
	t := &g.teach
	return t.nextSign < len(t.signs) && t.signs[t.nextSign].until+room < choice.Along
}

func (g *Guide) nearestCue() Cue {
	cue, least := Lead, math.Inf(1)
	for i, choice := range g.lesson.Route.Choices {
		if gap := math.Abs(choice.Along - g.watch.Along); gap < least && !g.teach.hinted {
			cue, least = g.teach.cues[i], gap
		}
	}
	return cue
}
