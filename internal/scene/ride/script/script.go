package script

import (
	"cmp"
	"math"
	"slices"

	"pedal/behaviour/guide"
	"pedal/internal/gradient"
	"pedal/internal/towns"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town/edits"
)

// Options say how a route is worded.
type Options struct {
	Language string // in which places and streets are named, where the map has a name in it
	Streets  bool   // a turn with no landmark names its street
}

// Script is the landmarks about a route, and the junctions that they mark.
type Script struct {
	Landmarks []guide.Landmark
	Offered   [][]Sighting // for each junction, best first
	Hidden    [][]int      // for each junction, their own Landmarks that stand there and cannot be seen in time

	journey *towns.Journey
	options Options
	profile gradient.Profile
}

// Sighting is a landmark that marks a junction, and can be seen on the way to it.
type Sighting struct {
	Landmark int     // an index into the script's
	from     float64 // metres along the route at which the last good view of it begins
	gap      float64 // metres from the junction's edge
}

// New writes the script of a journey in a patient's own town. With no route, it has only the landmarks about their home.
func New(j *towns.Journey, own edits.Edited, o Options) *Script {
	s := &Script{journey: j, options: o, profile: gradient.Along(j.Town, j.Route)}
	all := candidates(j, own)
	if j.Route != nil {
		s.Offered, s.Hidden = make([][]Sighting, len(j.Route.Choices)), make([][]int, len(j.Route.Choices))
	}
	for i := range all {
		c := &all[i]
		if s.offer(c) || s.hasRoomFor(c) {
			c.see(j.Site())
			s.Landmarks = append(s.Landmarks, c.worded(own.Town, o.Language))
		}
	}
	for _, offered := range s.Offered {
		slices.SortStableFunc(offered, func(a, b Sighting) int {
			return cmp.Or(s.Landmarks[b.Landmark].Rank-s.Landmarks[a.Landmark].Rank, cmp.Compare(a.gap, b.gap))
		})
	}
	return s
}

// offer offers the next landmark for the junction that it marks, if it can be seen on the way there.
func (s *Script) offer(c *candidate) bool {
	junction, gap := s.marked(c)
	if junction < 0 {
		return false
	}
	r, sight := s.journey.Route, c.see(s.journey.Site())
	first, last := guide.Calls(r, junction)
	from, seen := lastView(r, sight, first, last)
	if !seen && c.whole() { // such a landmark is worth a cue that comes a little early or late
		const sooner, later = 8, 5 // metres
		from, seen = lastView(r, sight, max(first-sooner, afterJunction(r, junction-1)), min(last+later, r.Choices[junction].Along-later))
	}
	if seen {
		s.Offered[junction] = append(s.Offered[junction], Sighting{len(s.Landmarks), from, gap})
	} else if c.Rank == OwnRank { // there is always room for it
		s.Hidden[junction] = append(s.Hidden[junction], len(s.Landmarks))
	}
	return seen
}

// hasRoomFor thins out the landmarks that mark no junction, and serve only tours and questions.
func (s *Script) hasRoomFor(c *candidate) bool {
	const most, apart = 80, 25 // landmarks; metres
	crowded := slices.ContainsFunc(s.Landmarks, func(other guide.Landmark) bool { return other.Door.Dist(c.Door) < apart })
	return c.Rank == OwnRank || !crowded && len(s.Landmarks) < most
}

// marked is the junction that a landmark stands at, or -1. A turn takes it from a plain junction that is only a little nearer.
func (s *Script) marked(c *candidate) (junction int, gap float64) {
	const (
		// All in metres.
		turnsDue = 6
		widest   = 8 // radius, or a square would take the corners of the lanes about it
	)
	if s.journey.Route == nil {
		return -1, 0
	}
	junction, least := -1, math.Inf(1)
	for i, choice := range s.journey.Route.Choices {
		away := c.dist(choice.Vec) - min(choice.Radius, widest)
		cost := away
		if choice.Turn != route.Straight {
			cost -= turnsDue
		}
		if away < c.marks() && cost < least {
			junction, gap, least = i, away, cost
		}
	}
	return junction, gap
}

// afterJunction is the metres along a route at which a junction, or with -1 the start, is behind the rider.
func afterJunction(r *route.Route, junction int) float64 {
	const margin = 2 // metres
	if junction < 0 {
		return 0
	}
	return r.Choices[junction].Along + margin
}

// lastView finds the latest stretch that begins between two distances along a route, through which a landmark stays in view and well ahead.
func lastView(r *route.Route, sight guide.Sight, first, last float64) (from float64, found bool) {
	const glance = 2 // metres
	metres := 0
	for along := last + glance; along >= first; along-- {
		eye, heading := r.At(along), headingAt(r, along)
		if spot, seen := sight.From(eye, geom.Forward(heading)); !seen || math.Abs(geom.Wrap(spot.Sub(eye.Vec).Heading()-heading)) > wellAhead {
			metres = 0
		} else if metres++; metres > glance {
			return along, true
		}
	}
	return 0, false
}

func headingAt(r *route.Route, along float64) float64 {
	const span = 2 // metres
	return r.Heading(along-span, max(along, 0)+span/2)
}

// Prompt is Pedal's own choice for a junction. Where the way goes straight on, only one of their own landmarks is worth words.
// A roundabout is its own landmark.
func (s *Script) Prompt(junction int) guide.Prompt {
	turn, offered := s.journey.Route.Choices[junction].Turn, s.Offered[junction]
	if len(offered) == 0 || turn == route.Roundabout || turn == route.Round || turn == route.Straight && s.Landmarks[offered[0].Landmark].Rank != OwnRank {
		return s.BarePrompt(junction)
	}
	return s.PromptBy(junction, offered[0])
}

// PromptBy names one of the landmarks that are offered for a junction.
func (s *Script) PromptBy(junction int, seen Sighting) guide.Prompt {
	prompt := s.BarePrompt(junction)
	prompt.About, prompt.Landmark, prompt.Plain = s.Landmarks[seen.Landmark].Landmark, seen.Landmark, false
	prompt.Seen = seen.from
	return prompt
}

// BarePrompt names no landmark.
func (s *Script) BarePrompt(junction int) guide.Prompt {
	j := s.journey
	choice := j.Route.Choices[junction]
	prompt := guide.Prompt{Line: guide.TurnLine(j.Route, junction), Landmark: -1, Plain: choice.Turn == route.Straight}
	prompt.Hill = s.hillAt(choice)
	if street := j.StreetEntered(choice); s.options.Streets && !prompt.Plain && street != "" {
		prompt.Street = j.Town.StreetName(street, s.options.Language)
	}
	return prompt
}

// Viewpoint is where a junction's picture is taken from, and the heading that shows the junction and its landmark.
func Viewpoint(r *route.Route, junction int, prompt guide.Prompt, landmarks []guide.Landmark) (geom.Pos, float64) {
	const standBack = 2 // metres
	_, along := guide.Calls(r, junction)
	if along -= standBack; prompt.Landmark >= 0 {
		along = prompt.Seen
	}
	eye := r.At(along)
	heading := headingAt(r, along)
	if ahead := r.At(r.Choices[junction].Along).Sub(eye.Vec); ahead.Len() > standBack {
		heading = ahead.Heading()
	}
	if prompt.Landmark >= 0 && landmarks[prompt.Landmark].Sight != nil {
		if spot, seen := landmarks[prompt.Landmark].Sight.From(eye, geom.Forward(heading)); seen {
			heading += geom.Wrap(spot.Sub(eye.Vec).Heading()-heading) / 2
		}
	}
	return eye, heading
}
