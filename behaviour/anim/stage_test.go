package anim

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/figure"
	"pedal/navigation/geom"
)

const step = 1.0 / 90

// stage is one actor, seen as the GPU would see them.
type stage struct {
	*Actor
	t      testing.TB
	troupe *Troupe
	actors []Actor
	bound  *figure.Binding
	dt     float64
}

func newStage(t testing.TB) *stage {
	s := &stage{t: t, troupe: NewTroupe(Extras{}), actors: make([]Actor, 1), bound: figure.StandardBinding(), dt: step}
	s.Actor = &s.actors[0]
	return s
}

// enter brings on a new person, away from the origin and the axes.
func (s *stage) enter(seed uint32) {
	s.troupe.Pose(nil, Frame{})
	*s.Actor = Actor{Present: true, Seed: seed, At: geom.V(40, -25), Height: 3, Heading: 2.5}
}

// move is a simulation's step. Speeds are forwards and to the right.
func (s *stage) move(forward, right, turn float64) {
	s.Heading = geom.Wrap(s.Heading + turn*s.dt)
	ahead := geom.Forward(s.Heading)
	s.Velocity, s.TurnRate = ahead.Scale(forward).Sub(ahead.Left().Scale(right)), turn
	s.At = s.At.Add(s.Velocity.Scale(s.dt))
}

// show poses a frame, and fails if a knee or an elbow is bent backwards.
func (s *stage) show() {
	s.t.Helper()
	s.troupe.Pose(s.actors, Frame{Eye: s.At, Elapsed: s.dt})
	for _, l := range []limb{arm(Left), arm(Right), leg(Left), leg(Right)} {
		if fold := l.fold * -s.troupe.scratch.rotation(l.lower).rotate(vec{y: -1}).z; !(fold > -1e-3) {
			s.t.Fatalf("the %s is bent backwards, by %g, in %+v", figure.Standard[l.lower].Name, -fold, *s.Actor)
		}
	}
}

func (s *stage) hold(seconds float64) {
	s.t.Helper()
	for range int(math.Ceil(seconds / s.dt)) {
		s.show()
	}
}

// skinned is where a point of the mesh that a joint moves is in the world.
func (s *stage) skinned(joint int, rest mgl32.Vec3) mgl32.Vec3 {
	shown := s.troupe.Shown[0]
	return mgl32.TransformCoordinate(rest, shown.Transform.Mul4(s.troupe.Joints[int(shown.FirstJoint)+joint]))
}

func (s *stage) joint(joint int) mgl32.Vec3 { return s.skinned(joint, s.bound.At[joint]) }

// near is a point ahead of the actor, to their right and above their ground.
func (s *stage) near(ahead, right, up float64) Point3 {
	forward := geom.Forward(s.Heading)
	return Above(s.At.Add(forward.Scale(ahead)).Sub(forward.Left().Scale(right)), s.Height+up)
}

// miss is the metres from a palm to its target.
func (s *stage) miss(side int) float32 {
	palm, ok := s.troupe.Palm(0, side)
	if !ok {
		s.t.Fatal("the actor has no palm")
	}
	at := s.Hands[side].At
	return palm.Col(3).Vec3().Sub(mgl32.Vec3{float32(at.X), float32(at.Y), float32(at.Z)}).Len()
}

// soles measures how far heels and balls move while they are on the ground.
type soles struct {
	last                [4]mgl32.Vec3
	slid                [4]float32 // since each came down
	worst, sunk, afloat float32
	footfalls           int
}

func (m *soles) watch(s *stage) {
	const touching = 0.002 // metres
	lowest := float32(math.Inf(1))
	for i := range m.last {
		side := i % 2
		ankle, ball := s.bound.At[figure.Foot+side], s.bound.At[figure.Toes+side]
		at := s.skinned(figure.Foot+side, [...]mgl32.Vec3{{ankle[0], 0, ankle[2] + heelBack}, ball}[i/2])
		at[1] -= float32(s.Height)
		if at[1] < touching && m.last[i][1] < touching && m.last[i] != (mgl32.Vec3{}) {
			m.slid[i] += mgl32.Vec2{at[0] - m.last[i][0], at[2] - m.last[i][2]}.Len()
		} else {
			m.slid[i] = 0
		}
		m.last[i], m.worst, m.sunk, lowest = at, max(m.worst, m.slid[i]), max(m.sunk, -at[1]), min(lowest, at[1])
	}
	m.afloat = max(m.afloat, lowest)
	if s.troupe.Shown[0].Events&(LeftFootfall|RightFootfall) != 0 {
		m.footfalls++
	}
}

// Watch follows one slot of a scene's actors, for tests that run real scenes.
type Watch struct {
	stage *stage
	feet  soles
	held  [2]float64 // seconds for which each hand has had a steady target
	last  Actor

	Miss  float32 // the most metres between a palm and such a target
	Grabs int
}

func NewWatch(t testing.TB) *Watch { return &Watch{stage: newStage(t)} }

// Slide is the most that a planted foot has moved, in metres.
func (w *Watch) Slide() float32 { return w.feet.worst }

// See shows one step.
func (w *Watch) See(a Actor) {
	s := w.stage
	*s.Actor = a
	if !a.Present || a.Seed != w.last.Seed || a.At.Dist(w.last.At) > 0.5 || a.Height != w.last.Height {
		s.troupe.Pose(nil, Frame{})
		w.feet, w.held, w.last = soles{worst: w.feet.worst}, [2]float64{}, a
		return
	}
	s.show()
	if a.Seat == 0 {
		w.feet.watch(s)
	}
	for side, hand := range a.Hands {
		was := w.last.Hands[side]
		w.held[side] += step
		if hand.Weight < 1 || math.Hypot(math.Hypot(hand.At.X-was.At.X, hand.At.Z-was.At.Z), hand.At.Y-was.At.Y) > 4*step {
			w.held[side] = 0
		}
		grabs := a.Activity == Reach && hand.Grip > was.Grip
		if grabs {
			w.Grabs++
		}
		if grabs || a.Activity == Push && w.held[side] > RampTime {
			w.Miss = max(w.Miss, s.miss(side))
		}
	}
	w.last = a
}

// extremes are the seeds of the shortest and the tallest adult, and the shortest child.
func extremes() (short, tall, child uint32) {
	short, tall = Adult(0), Adult(0)
	for seed := range uint32(5000) {
		switch b := BuildOf(seed); {
		case b.Child() && b.Stature < BuildOf(child).Stature:
			child = seed
		case !b.Child() && b.Stature < BuildOf(short).Stature:
			short = seed
		case b.Stature > BuildOf(tall).Stature:
			tall = seed
		}
	}
	return short, tall, child
}
