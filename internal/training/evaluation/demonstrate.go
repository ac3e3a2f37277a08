package evaluation

import (
	"context"
	"math/rand/v2"

	"pedal/behaviour/assist"
	"pedal/device/action"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/sim"
	"pedal/navigation/route"
	"pedal/world/course"
)

// tutor notes what the demonstrator would do wherever advice is asked for,
// while another adviser gives it.
type tutor struct {
	acting assist.Adviser
	asked  int
	frames assist.Demonstration
}

func (t *tutor) Advise(s *assist.Situation) assist.Advice {
	const every = 2 // steps: neighbouring steps are nearly the same
	if t.asked++; t.asked%every == 0 {
		t.frames = append(t.frames, assist.NewFrame(s, assist.Demonstrator{}.Advise(s)))
	}
	return t.acting.Advise(s)
}

// Demonstrate rides one course with an unsteady rider, whom acting assists, and
// gives the demonstrator's answer to each difficulty that they met. With the
// learner acting, that corrects it in the states that it reaches itself.
func Demonstrate(ctx context.Context, acting assist.Adviser, random *rand.Rand) (assist.Demonstration, error) {
	t, err := drawTrial(ctx, random, forTraining)
	if err != nil {
		return nil, err
	}
	notes := &tutor{acting: acting}
	t.adviser = notes
	_, err = t.ride()
	return notes.frames, err
}

// Recorder keeps a person's riding of a course. Their goal is taken to be the
// middle of the lane ahead. Once made, it allocates nothing.
type Recorder struct {
	Frames assist.Demonstration

	course    *course.Course
	ground    assist.Ground
	follower  route.Follower
	memory    assist.Memory
	situation assist.Situation
	steps     int
}

// NewRecorder starts at the beginning of a course.
func NewRecorder(c *course.Course) *Recorder {
	return &Recorder{Frames: make(assist.Demonstration, 0, assist.MaxFrames), course: c, ground: assist.Ground{Grid: c.Grid}, follower: c.Middle.Follow()}
}

// Note takes the body before a step, and the rider's controls for it.
func (r *Recorder) Note(body sim.Body, in *action.State) {
	const every, easingOff = 2, 0.3 // steps; m/s by which the wheel is slower than the bike
	goal := r.course.Middle.At(r.follower.Move(body.At).Along + assist.GoalDistance(body.Speed))
	r.memory.Add(assist.Glance{At: body.At, Heading: body.Heading, Goal: goal.Vec})
	if r.steps++; r.steps%every != 0 || body.Speed == 0 || len(r.Frames) == cap(r.Frames) {
		return
	}
	r.situation = assist.Situation{Motion: ridesim.Motion(body, in), Ground: &r.ground, Glances: r.memory.Glances(sim.Step)}
	r.Frames = append(r.Frames, assist.NewFrame(&r.situation, assist.Advice{Bend: r.situation.Bend, Slow: in.Brake > 0 || in.Speed < body.Speed-easingOff}))
}
