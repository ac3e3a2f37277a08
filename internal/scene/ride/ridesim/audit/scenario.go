package audit

import (
	"cmp"
	"errors"
	"math"

	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/sim"
	"pedal/internal/therapy"
	"pedal/navigation/route"
	"pedal/world/town"
)

// Scenario is a simulated rider who wanders through a town's crowds for ever, and stops now and then.
type Scenario struct {
	Scene *ridesim.Town
	*Audit
	pilot *ridesim.ScriptedRider
	walk  *walk // nil for a cyclist
	input ridesim.Input
}

// NewScenario starts at the junction nearest to the middle of a town's buildings.
func NewScenario(t *town.Town, as route.Traveller, crowds ridesim.Crowds, seed uint64) (*Scenario, error) {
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
	s := &Scenario{Audit: New(t)}
	options := ridesim.TownOptions{Town: t, Lesson: guide.Lesson{Streets: streets}, Start: start, Comfort: therapy.DefaultSettings().ComfortAs(as), As: as, Crowds: &crowds, Seed: seed}
	s.pilot = ridesim.NewScriptedRider(ridesim.ScriptedRiderOptions{Profile: ridesim.Wandering, Streets: streets, Comfort: options.Comfort, Seed: seed})
	if as == route.Walker {
		s.walk = newWalk(t, options.Comfort, seed)
		if s.pilot = s.walk.nextLeg(start); s.pilot == nil {
			return nil, errors.New("no walk leads from the middle of the town: choose another town, or leave out --as")
		}
		options.Start, options.Heading = s.pilot.Route.Start().Pos, s.pilot.Route.Heading(0, 2)
	}
	var err error
	s.Scene, err = ridesim.NewTown(options)
	return s, err
}

// Next is what the rider does in the next step. Every so often they stop
// wherever they are, which cars and people must also cope with.
func (s *Scenario) Next() *ridesim.Input {
	const every, rest = 100, 15 // seconds
	now := s.Scene.Snapshot()
	s.input = ridesim.Input{State: action.Rest()}
	if s.walk != nil && s.walk.ended(now.Player.At) {
		s.pilot = cmp.Or(s.walk.nextLeg(now.Player.At), s.pilot)
	}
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
