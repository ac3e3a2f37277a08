package evaluation

import (
	"math"
	"math/rand/v2"

	"pedal/behaviour/assist"
	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/sim"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// unsteadiness is one rider's steering errors. The zero value is steady.
type unsteadiness struct {
	tremor, tremorRate float64 // of the handlebar's half range; radians a second
	drift              float64 // of the same: the spread of a slow wander
	lag                int     // steps
	slowness           float64 // the share of the top speed that they give up
}

func drawUnsteadiness(random *rand.Rand) unsteadiness {
	between := func(low, high float64) float64 { return low + random.Float64()*(high-low) }
	return unsteadiness{
		tremor: between(0.03, 0.12), tremorRate: 2 * math.Pi * between(4, 6), drift: between(0.2, 0.32),
		lag: int(between(0.3, 0.6) * sim.Rate), slowness: between(0.1, 0.6),
	}
}

// shake gives, step by step, where the handlebar is for where they mean it to be.
func (u unsteadiness) shake(seed uint64) func(meant float64) float64 {
	const driftTime = 2.0 // seconds over which a wander is forgotten
	random, late := rand.New(rand.NewPCG(seed, 0)), make([]float64, u.lag+1)
	wander, step := 0.0, -1
	return func(meant float64) float64 {
		step++
		late[step%len(late)] = meant
		wander += -wander*sim.Step/driftTime + u.drift*math.Sqrt(2*sim.Step/driftTime)*random.NormFloat64()
		return late[(step+1)%len(late)] + wander + u.tremor*math.Sin(u.tremorRate*float64(step)*sim.Step)
	}
}

// trial is one ride along a line.
type trial struct {
	town    *town.Town
	streets *route.Streets
	line    *route.Route
	rider   unsteadiness
	seed    uint64
	adviser assist.Adviser // nil for no assistance
	watch   func(sim.Body, *action.State)
}

type outcome struct {
	contacts      int
	metres        float64
	arrived       bool
	steps, helped int
	interventions int
}

// newScene puts a rider in empty streets, with an adviser's full help, or none for nil.
func newScene(t *town.Town, streets *route.Streets, start geom.Pos, heading float64, adviser assist.Adviser) (*ridesim.Town, error) {
	options := ridesim.TownOptions{Town: t, Lesson: guide.Lesson{Streets: streets}, Start: start, Heading: heading, Comfort: sim.DefaultComfort()}
	if adviser != nil {
		options.Assistant = assist.New(adviser, 1)
	}
	return ridesim.NewTown(options)
}

func (t trial) ride() (o outcome, err error) {
	const (
		patience = 0.5  // m/s: a slower ride has not arrived
		parted   = 0.15 // metres of room that end a contact
	)
	scene, err := newScene(t.town, t.streets, t.line.Start().Pos, t.line.Heading(0, 4), t.adviser)
	if err != nil {
		return o, err
	}
	comfort := sim.DefaultComfort()
	comfort.TopSpeed *= 1 - t.rider.slowness
	pilot := ridesim.NewScriptedRider(ridesim.ScriptedRiderOptions{Profile: ridesim.Perfect, Route: t.line, Comfort: comfort})
	shake := t.rider.shake(t.seed)

	var in ridesim.Input
	touching, lastHelped := false, -sim.InterventionGap
	for ; !o.arrived && float64(o.steps)*sim.Step < t.line.Length()/patience; o.steps++ {
		before := scene.Snapshot().Player
		in.State = action.Rest()
		pilot.Drive(scene.Snapshot(), &in.State)
		in.Steer = shake(in.Steer)
		if t.watch != nil {
			t.watch(before, &in.State)
		}
		scene.Step(&in)

		body := scene.Snapshot().Player
		o.metres += body.At.Dist(before.At.Vec)
		o.arrived = body.At.Dist(t.line.End().Vec) < route.ArrivalRadius
		if room := t.town.Grid.Clearance(body.At, 2*assist.BodyRadius); room < assist.BodyRadius && !touching {
			o.contacts, touching = o.contacts+1, true
		} else if room > assist.BodyRadius+parted {
			touching = false
		}
		if body.Assisted == sim.Helped {
			if o.steps-lastHelped >= sim.InterventionGap {
				o.interventions++
			}
			o.helped, lastHelped = o.helped+1, o.steps
		}
	}
	return o, nil
}
