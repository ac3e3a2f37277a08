package evaluation

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"pedal/behaviour/assist"
	"pedal/device/action"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/sim"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// approach is a rider who comes up to a junction, and holds the handlebar still.
// One who follows a route would undo a wrong push, and so hide it.
type approach struct {
	junction     *route.Junction
	from         geom.Pos
	heading      float64
	steer, speed float64
}

const (
	entry, away = 7, 8 // metres outside the junction, at the start and at the end
	noExit      = -1
)

func drawApproach(t *town.Town, random *rand.Rand) approach {
	const askew, mostSteering = 10 * geom.Degree, 0.3
	either := func(most float64) float64 { return most * (2*random.Float64() - 1) }
	for {
		j := &t.Network.Junctions[random.IntN(len(t.Network.Junctions))]
		exit := j.Exits[random.IntN(len(j.Exits))]
		from := j.At.Add(geom.Forward(exit).Scale(j.Radius + entry)).On(j.At.Level)
		if t.Grid.Sees(from, j.At) {
			return approach{j, from, geom.Wrap(exit + math.Pi + either(askew)), either(mostSteering), 2.5 + either(1)}
		}
	}
}

// exit is the number of the way by which they leave, or noExit if they stay.
func (a approach) exit(t *town.Town, streets *route.Streets, adviser assist.Adviser) (int, error) {
	const patience = 20 * sim.Rate
	scene, err := newScene(t, streets, a.from, a.heading, adviser)
	if err != nil {
		return noExit, err
	}
	in := ridesim.Input{State: action.Rest()}
	in.Steer, in.Speed = a.steer, a.speed
	for range patience {
		scene.Step(&in)
		out := scene.Snapshot().Player.At.Sub(a.junction.At.Vec)
		if out.Len() < a.junction.Radius+away {
			continue
		}
		nearest := slices.MaxFunc(a.junction.Exits, func(x, y float64) int { return cmp.Compare(out.Dot(geom.Forward(x)), out.Dot(geom.Forward(y))) })
		return slices.Index(a.junction.Exits, nearest), nil
	}
	return noExit, nil
}
