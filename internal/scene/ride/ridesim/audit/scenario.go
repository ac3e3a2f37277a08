package audit

import (
	"errors"
	"math"

	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/sim"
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

// NewScenario starts at the junction nearest to the middle of a town's buildings.
func NewScenario(t *town.Town, crowds ridesim.Crowds, seed uint64) (*Scenario, error) {
	if len(t.Network.Edges) == 0 {
		return nil, errors.New("the town has no street to ride on: choose another")
	}
	streets := route.NewStreets(&t.Network, t.Grid)
	start := t.Network.Segment(0).A.On(t.Network.Edges[0].Level)
	heart, least := t.Heart(), math.Inf(1)
	for _, junction := range t.Network.Junctions {
		if dist := junction.At.Dist(heart); dist < least {
			start, least = t.Network.Nodes[junction.Nodes[0]].On(junction.At.Level), dist
		}
	}
	scene, err := ridesim.NewTown(ridesim.TownOptions{Town: t, Lesson: guide.Lesson{Streets: streets}, Start: start, Comfort: sim.DefaultComfort(), Crowds: &crowds, Seed: seed})
	if err != nil {
		return nil, err
	}
	pilot := ridesim.NewScriptedRider(ridesim.ScriptedRiderOptions{Profile: ridesim.Wandering, Streets: streets, Comfort: sim.DefaultComfort(), Seed: seed})
	return &Scenario{Scene: scene, Audit: New(t), pilot: pilot}, nil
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
