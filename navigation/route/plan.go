package route

import (
	"errors"
	"math/rand/v2"

	"pedal/navigation/geom"
)

// Request asks for a route.
type Request struct {
	From, To geom.Pos
	Via      []geom.Pos // places to pass, in order
	// FewestTurns takes a longer way where that saves a turn.
	FewestTurns bool
	// Trace, if given, is a path from a grid search. The route takes the
	// streets that it took.
	Trace []geom.Pos
}

// Why Plan fails.
var (
	ErrOffNetwork = errors.New("no street is near")
	ErrNoWay      = errors.New("no way leads from one to the other")
	ErrTooShort   = errors.New("they are at the same spot")
)

// ArrivalRadius is how near its end, in metres, a route counts as ridden.
const ArrivalRadius = 10

// Plan finds a route.
func (s *Streets) Plan(request Request) (*Route, error) {
	stops := append(append([]geom.Pos{request.From}, request.Via...), request.To)
	route, err := s.line(stops, tastes{fewestTurns: request.FewestTurns, trace: newTrail(request.Trace)})
	if err != nil {
		return nil, err
	}
	if route.Length() <= ArrivalRadius {
		return nil, ErrTooShort
	}
	route.Checkpoints = s.checkpoints(route)
	route.Choices = s.choices(route)
	route.Turns = countTurns(route)

	route.Shortest = route.Length()
	if direct, err := s.line([]geom.Pos{request.From, request.To}, tastes{indifferent: true}); err == nil {
		route.Shortest = min(route.Shortest, direct.Length())
	}
	return route, nil
}

// line is the smoothed line through the stops, with nothing marked on it yet.
func (s *Streets) line(stops []geom.Pos, taste tastes) (*Route, error) {
	var legs []leg
	for i := 1; i < len(stops); i++ {
		more, err := s.search(stops[i-1], stops[i], taste)
		if err != nil {
			return nil, err
		}
		legs = append(legs, more...)
	}
	points := s.sample(legs)
	if len(points) < 2 {
		return nil, ErrTooShort
	}
	s.relax(points)
	return &Route{Points: points}, nil
}

// Wanted asks for routes of one grade that end at one place.
type Wanted struct {
	Starts []geom.Pos
	To     geom.Pos
	Grade  int
	Count  int
	Seed   uint64
	// Plan, if given, finds the route from one of the Starts in the place of Streets.Plan.
	Plan func(start int) (*Route, error)
}

// Offer is a route, and which of the starts it is from.
type Offer struct {
	Start int
	*Route
}

// Find offers up to Count routes, whose starts are well apart.
func (s *Streets) Find(wanted Wanted) []Offer {
	const (
		apart     = 80  // metres between the starts offered
		mostTries = 400 // bounds the time in a town of thousands of places
	)
	// A route is no shorter than the straight line, and seldom weighs five times it.
	nearest, farthest := 8.0*ArrivalRadius, 2*gradeLimits[len(gradeLimits)-1]
	if wanted.Grade > 1 && wanted.Grade <= HardestGrade {
		nearest = gradeLimits[wanted.Grade-2] / 5
	}
	if wanted.Grade >= 1 && wanted.Grade < HardestGrade {
		farthest = gradeLimits[wanted.Grade-1]
	}

	if wanted.Plan == nil {
		wanted.Plan = func(start int) (*Route, error) { return s.Plan(Request{From: wanted.Starts[start], To: wanted.To}) }
	}
	var offers []Offer
	tries := 0
starts:
	for _, i := range rand.New(rand.NewPCG(wanted.Seed, 0)).Perm(len(wanted.Starts)) {
		from := wanted.Starts[i]
		if dist := from.Dist(wanted.To.Vec); dist < nearest || dist > farthest {
			continue
		}
		for _, offer := range offers {
			if offer.Route.Start().Dist(from.Vec) < apart {
				continue starts
			}
		}
		if tries++; tries > mostTries || len(offers) >= wanted.Count {
			break
		}
		if route, err := wanted.Plan(i); err == nil && route.Grade() == wanted.Grade {
			offers = append(offers, Offer{i, route})
		}
	}
	return offers
}
