package audit

import (
	"errors"
	"math"

	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/sim"
	"pedal/internal/therapy"
	"pedal/internal/travel"
	"pedal/navigation/route"
	"pedal/world/town"
)

// Scenario is a simulated rider who wanders through a town's crowds for ever, and stops now and then.
type Scenario struct {
	Scene *ridesim.Town
	*Audit
	pilot *ridesim.ScriptedRider
	input ridesim.Input
}

// NewScenario starts at the junction nearest to the middle of a town's buildings. A walker is guided
// along the pavements and never waits at a kerb, and a cyclist steers freely on any side: those are the hardest cases for cars.
func NewScenario(t *town.Town, as route.Traveller, crowds ridesim.Crowds, seed uint64) (*Scenario, error) {
	if len(t.Network.Edges) == 0 {
		return nil, errors.New("the town has no street to ride on: choose another")
	}
	ways := travel.New(t)
	start := t.Network.Segment(0).A.On(t.Network.Edges[0].Level)
	heart, least := t.Heart(), math.Inf(1)
	for _, junction := range t.Network.Junctions {
		if dist := junction.At.Dist(heart); dist < least {
			start, least = t.Network.Nodes[junction.Nodes[0]].On(junction.At.Level), dist
		}
	}
	comfort := therapy.DefaultSettings().ComfortAs(as)
	options := ridesim.TownOptions{Town: t, Lesson: guide.Lesson{Streets: ways.Streets}, Start: start, Comfort: comfort, As: as, Crowds: &crowds, Seed: seed}
	pilot := ridesim.ScriptedRiderOptions{Profile: ridesim.Wandering, Streets: ways.Streets, Comfort: comfort, Seed: seed}
	if as == route.Walker {
		options.Lines, options.Guidance, pilot.Search = ways.For(as), &ridesim.Guidance{}, ways.For(as).NewSearch()
	}
	scene, err := ridesim.NewTown(options)
	if err != nil {
		return nil, err
	}
	return &Scenario{Scene: scene, Audit: New(t), pilot: ridesim.NewScriptedRider(pilot)}, nil
}

// Next is what the rider does in the next step. Every so often they stop
// wherever they are, which cars and people must also cope with.
func (s *Scenario) Next() *ridesim.Input {
	const every, rest = 100, 15 // seconds
	now := s.Scene.Snapshot()
	s.input = ridesim.Input{State: action.Rest()}
	s.pilot.Drive(now, &s.input.State)
	if math.Mod(now.Time, every) > every-rest {
		s.input.Speed, s.input.Steer = 0, 0
	}
	return &s.input
}

// Run plays and watches so many seconds.
func (s *Scenario) Run(seconds float64) Findings {
	for range int(seconds * sim.Rate) {
		s.Scene.Step(s.Next())
		s.Watch(s.Scene.Snapshot())
	}
	return s.Findings()
}
