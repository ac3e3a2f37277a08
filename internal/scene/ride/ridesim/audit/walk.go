package audit

import (
	"math"
	"math/rand/v2"

	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/sim"
	"pedal/internal/travel"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/scenery/site"
)

// walk leads a simulated walker from one road to another, by the pavements. They never stop at a kerb, which is the hardest case for cars.
type walk struct {
	search  *travel.Search
	comfort sim.Comfort
	random  *rand.Rand
	end     geom.Pos
}

func newWalk(t *town.Town, comfort sim.Comfort, seed uint64) *walk {
	return &walk{search: travel.New(t).For(route.Walker).NewSearch(), comfort: comfort, random: rand.New(rand.NewPCG(seed, 0x77616c6b))}
}

func (w *walk) ended(at geom.Pos) bool {
	const near = 2 // metres
	return at.Dist(w.end.Vec) < near
}

// nextLeg is a rider for a new route, or nil if none leads from a place.
func (w *walk) nextLeg(from geom.Pos) *ridesim.ScriptedRider {
	const tries, shortest, longest = 200, 60, 300 // the last two in metres, as the crow flies
	stop := func(at geom.Pos) travel.Stop {
		return travel.Stop{Place: town.Place{At: at.Vec, Door: at.Vec, Access: at, Building: -1, Tied: true}}
	}
	for try := range tries {
		dart := from.Add(geom.Forward(2 * math.Pi * w.random.Float64()).Scale(shortest + (longest-shortest)*w.random.Float64()))
		road := w.search.Site().Nearest(dart, shortest/2, func(s *town.Street) bool { return s.Level == 0 && (site.IsRoad(s) || try > tries/2) })
		if road == nil {
			continue
		}
		to, _ := road.Nearest(dart)
		if way, err := w.search.Plan(travel.Request{Stops: []travel.Stop{stop(from), stop(to.On(0))}}); err == nil {
			w.end = way.At(way.Length())
			return ridesim.NewScriptedRider(ridesim.ScriptedRiderOptions{Profile: ridesim.Perfect, Streets: w.search.Streets, Route: way, Comfort: w.comfort})
		}
	}
	return nil
}
