package sim

import (
	"pedal/behaviour/assist"
	"pedal/behaviour/guide"
	"pedal/behaviour/pedestrian"
	"pedal/navigation/geom"
	"pedal/world/town"
)

// TownOptions set up a ride through a town.
type TownOptions struct {
	Town    *town.Town
	Lesson  guide.Lesson
	Start   geom.Pos
	Heading float64
	Comfort Comfort
	Buttons bool    // the rider steers by a left and a right button, and not by the handlebar
	Crowds  *Crowds // nil for empty streets, which stay empty
	Seed    uint64
	// Assistant helps with the handlebar; nil for none.
	Assistant *assist.Assistant
	// FirstOrder is what the companions are told at the start.
	FirstOrder pedestrian.Order
}

// Town is the scene of a bike ride.
type Town struct {
	snapshot   Snapshot
	steps      int
	bicycle    bicycle
	helm       *helm // nil for a rider with a handlebar
	assistance assistance
	guide      *guide.Guide
}

// NewTown puts the rider at the start, at rest.
func NewTown(options TownOptions) (*Town, error) {
	robot, err := guide.New(options.Lesson)
	if err != nil {
		return nil, err
	}
	t := &Town{guide: robot, bicycle: bicycle{
		Body:    Body{At: options.Start, Height: options.Town.Height(options.Start), Heading: options.Heading},
		road:    road{town: options.Town, streets: options.Lesson.Streets},
		comfort: options.Comfort,
	}}
	t.assistance = newAssistance(options.Assistant, options.Town.Grid)
	if options.Buttons {
		t.helm = newHelm(options.Lesson.Streets, t.bicycle.Body, options.Comfort)
	}
	if options.Crowds != nil {
		if t.bicycle.life, err = newLife(options, t.bicycle.Body); err != nil {
			return nil, err
		}
	}
	t.snapshot.Player = t.bicycle.Body
	t.bicycle.life.show(&t.snapshot)
	return t, nil
}

// Carry sets the rider down somewhere else. Their view must be veiled meanwhile.
type Carry struct {
	Now     bool
	To      geom.Pos
	Heading float64
}

func (t *Town) carry(c Carry) {
	t.bicycle.Body = Body{At: c.To, Height: t.bicycle.road.town.Height(c.To), Heading: c.Heading}
	if t.helm != nil {
		t.helm.join(t.bicycle.Body)
	}
}

func (t *Town) Step(in *Input) {
	if in.Carry.Now {
		t.carry(in.Carry)
	}
	if in.Hold {
		t.bicycle.halt()
	} else if t.helm != nil {
		steered := t.helm.steer(t.bicycle.Body, in.State)
		t.bicycle.step(&steered)
		t.bicycle.Signal = t.helm.at.signal
	} else if t.assistance.Assistant != nil {
		steered, did := t.assistance.steer(&t.bicycle, in.State)
		t.bicycle.step(&steered)
		t.bicycle.Assisted = did
	} else {
		t.bicycle.step(&in.State)
	}
	body := t.bicycle.Body
	t.guide.Step(in.Guide, guide.Rider{At: body.At, Heading: body.Heading, Speed: body.Speed, HeldUp: body.HeldUp}, Step)

	t.steps++
	t.snapshot = Snapshot{Time: float64(t.steps) * Step, Player: body, Guide: t.guide.Figure, Acts: t.guide.Acts}
	t.bicycle.life.step(body, in)
	t.bicycle.life.show(&t.snapshot)
}

func (t *Town) Snapshot() *Snapshot { return &t.snapshot }

func (t *Town) Draw(pen geom.Pen, near geom.Box) {
	t.guide.Draw(pen)
	t.bicycle.life.draw(pen, near)
}

// Lines lists all that the guide may say of its own accord in a role.
func (t *Town) Lines(role guide.Role) []guide.Line { return t.guide.Lines(role) }
