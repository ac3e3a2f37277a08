package travel

import (
	"math"
	"slices"

	"pedal/internal/heap"
	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// SteeringOptions say which ways are closed to someone, and which are open to them alone.
type SteeringOptions struct {
	NoSteps bool
	Opens   func(geom.Vec) bool // whether they may pass a gate or push a bicycle there; nil for nowhere
}

// Steering lays a line before a body, along the graph. At each fork it goes the way that the rider
// picks, or else straight on; and where there is no straight on, it ends. It knows nothing of any
// route, and allocates nothing.
type Steering struct {
	Course
	surveyor
	chooser

	line  line
	last  linkID  // of the line
	forks []*fork // in order along the line; the spare ones lie beyond its length
	path  []linkID
}

// Course is what the body should do now.
type Course struct {
	Line  route.Route // only its points are set
	Along float64     // where the body is on it
	Room  float64     // metres before it must be at rest
	Most  float64     // m/s
	// With a Pivot it is to stop, and turn on the spot to that side, except while it is Facing a door.
	Pivot  Side
	Facing bool
}

const (
	mostForks   = 12
	mostSamples = 1024
	keptBehind  = 64 // samples

	firstShowing = 2.5 // seconds for which a fork is shown before it is passed
	showing      = 1.0 // and a change of mind
	pushingSpeed = 1.4 // m/s
)

// NewSteering makes a steering, which must then Join the graph.
func (g *Graph) NewSteering(options SteeringOptions) *Steering {
	s := &Steering{
		surveyor: surveyor{Graph: g, noSteps: options.NoSteps, opens: options.Opens, open: make(heap.Min[float32, branch], 0, 2*mostBranches)},
		line:     newLine(mostSamples), path: make([]linkID, 0, mostBranches),
	}
	s.Line.Points = make([]route.Point, 0, mostSamples)
	for range mostForks {
		s.forks = append(s.forks, newFork())
	}
	s.offers = make([]Offer, 0, 2*mostExits)
	return s
}

// Join starts from the line nearest to a body. It is false if none is near.
func (s *Steering) Join(at geom.Pos, heading float64) bool {
	from, found := s.locate(at, heading)
	if found {
		s.begin(from)
	}
	return found
}

func (s *Steering) begin(from position) {
	s.line.clear()
	s.forks, s.Along, s.Pivot, s.chooser = s.forks[:0], 0, 0, chooser{offers: s.offers[:0]}
	s.last = from.link
	s.line.extend(s.Graph, append(s.path[:0], from.link), min(from.along, float64(s.links[from.link].length)), math.Inf(1))
	s.extend()
	s.smooth()
}

// Step moves the body's place on, heeds the hands, and sets the course.
func (s *Steering) Step(at geom.Vec, heading float64, hands Hands, dt float64) {
	s.advance(at)
	s.passTurnings()
	changed := s.choose(hands, dt)
	s.turnOnTheSpot(heading, hands, dt)
	if s.extend() || changed {
		s.smooth()
	}
	s.pace()
}

// Lead is the metres before a turning at which it is taken or passed.
func (s *Steering) Lead() float64 { return s.gait().lead }

// Sight is the metres from which a choice is offered.
func (s *Steering) Sight() float64 { return s.gait().sight }

// Level is the level of the line under the body.
func (s *Steering) Level() geom.Level { return s.Line.At(s.Along).Level }

func (s *Steering) underfoot() *sample {
	return &s.line.samples[min(int(s.Along/sampleGap)-s.line.dropped, len(s.line.samples)-1)]
}

// advance never goes back, and looks only a little ahead, since the line may come round again.
func (s *Steering) advance(at geom.Vec) {
	const window = 4 // samples
	points, least := s.Line.Points, math.Inf(1)
	first, along := int(s.Along/sampleGap)-s.line.dropped, s.Along
	for i := first; i < min(first+window, len(points)-1); i++ {
		foot, share := geom.Segment{A: points[i].Vec, B: points[i+1].Vec}.Nearest(at)
		if dist := foot.Dist(at); dist <= least {
			least, along = dist, points[i].Along+share*sampleGap
		}
	}
	s.Along = max(s.Along, along)
}

// passTurnings closes the exits that it is too late for, and forgets a fork that has no others.
func (s *Steering) passTurnings() {
	for len(s.forks) > 0 && s.forks[0].picked != none && s.forks[0].unseen <= 0 {
		f, open := s.forks[0], false
		for i := range f.exits {
			if e := &f.exits[i]; i != f.picked {
				e.gone = e.gone || f.parting(*e) < s.Along+s.gait().lead
				open = open || !e.gone
			}
		}
		if open {
			return
		}
		if f.picked != f.ahead {
			s.spend()
		}
		all := s.forks[:mostForks]
		copy(all, all[1:])
		all[mostForks-1], s.forks = f, s.forks[:len(s.forks)-1]
	}
}

// extend carries the line on as far as can be seen, and reports whether it did.
func (s *Steering) extend() (extended bool) {
	const margin = 6 // metres, for the smoothing
	for s.line.metres < s.Along+s.gait().sight+margin && !s.waits() && len(s.forks) < mostForks {
		extended = true
		if next, plain := s.after(s.last); plain && s.corner[s.links[s.last].to] == none && s.allows(s.last, next) {
			s.add(append(s.path[:0], next))
			continue
		}
		s.forks = s.forks[:len(s.forks)+1]
		f := s.forks[len(s.forks)-1]
		s.survey(f, s.last, &s.line)
		f.start, f.unseen = s.line.mark(), 0
		f.sudden = slices.ContainsFunc(f.exits, func(e exit) bool { return e.minor && f.turnsOff(e) < 2*s.gait().lead })
		if f.isMajor() || f.sudden {
			f.unseen = firstShowing
		}
		s.add(f.appendCourse(s.path[:0]))
	}
	return extended
}

func (s *Steering) add(path []linkID) {
	if len(path) > 0 {
		s.line.extend(s.Graph, path, 0, math.Inf(1))
		s.last = path[len(path)-1]
	}
}

// waits reports whether the line ends for want of a choice, or of any way on.
func (s *Steering) waits() bool { return len(s.forks) > 0 && s.forks[len(s.forks)-1].picked == none }

// pick lays the line through one of the forks again.
func (s *Steering) pick(index, exit int) {
	f := s.forks[index]
	f.picked, f.unseen = exit, max(f.unseen, showing)
	s.forks, s.last = s.forks[:index+1], f.tree[0].link
	s.line.cut(f.start)
	s.add(f.appendCourse(s.path[:0]))
}

func (s *Steering) smooth() {
	needed := int(s.Along / sampleGap)
	if len(s.forks) > 0 {
		needed = min(needed, s.forks[0].start.samples)
	}
	s.line.dropBefore(needed - keptBehind)
	s.Line.Points = s.Line.Points[:0]
	for i := range s.line.samples {
		s.Line.Points = append(s.Line.Points, route.Point{Pos: s.onGround(&s.line, i), Along: float64(s.line.dropped+i) * sampleGap})
	}
	// A route needs two points, and a body needs a heading even at the very end of a way.
	for len(s.Line.Points) < 2 {
		end := s.nodes[s.links[s.last].to].Add(s.direction(s.last).Scale(sampleGap * float64(len(s.Line.Points))))
		s.Line.Points = append(s.Line.Points, route.Point{Pos: end.On(s.links[s.last].level), Along: float64(len(s.Line.Points)) * sampleGap})
	}
}

// pace slows the body so that no turning is passed before the choice has been shown.
func (s *Steering) pace() {
	const (
		short     = 0.3 // metres: it waits this far before a turning would be passed
		fromAWall = 1
	)
	s.Room, s.Most = math.Inf(1), math.Inf(1)
	for i, f := range s.forks {
		// A fork that follows hard on another must not keep the body from passing that one.
		room := max(f.decidedAt()-s.gait().lead-short-s.Along, 2*short*float64(min(i, 1)))
		switch {
		case len(f.exits) == 0:
			s.Room = max(f.start.metres-fromAWall-s.Along, 0)
		case f.picked == none:
			s.Room = room
		case f.unseen > 0:
			s.Most = min(s.Most, room/f.unseen)
		}
	}
	if s.links[s.underfoot().link].is&pushing != 0 {
		s.Most = min(s.Most, pushingSpeed)
	}
}
