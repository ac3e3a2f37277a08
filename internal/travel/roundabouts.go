package travel

import (
	"cmp"
	"math"
	"slices"

	"pedal/internal/disjoint"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/scenery/site"
)

// roundabout is a ring of any size, or a painted disc.
type roundabout struct {
	geom.Pos
	radius float64 // metres, to the outer edge of its pavement
	arms   []arm
}

// arm is a road that meets a roundabout.
type arm struct {
	bearing float64 // from the roundabout's middle

	exit bool // traffic may leave by it
}

func isRoundabout(street *town.Street) bool {
	return street.Cars && (street.Tags["junction"] == "roundabout" || street.Tags["junction"] == "circular")
}

func findRoundabouts(s *site.Site) (found []roundabout) {
	rings := disjoint.New(len(s.Network.Nodes))
	var onRing []route.NodeID
	for i := range s.Streets {
		if street := &s.Streets[i]; isRoundabout(street) {
			for _, node := range street.Nodes {
				rings.Join(int(street.Nodes[0]), int(node))
			}
			onRing = append(onRing, street.Nodes...)
		}
	}
	slices.SortFunc(onRing, func(a, b route.NodeID) int { return cmp.Or(rings.Of(int(a))-rings.Of(int(b)), int(a-b)) })
	for onRing = slices.Compact(onRing); len(onRing) > 0; {
		count := 1
		for count < len(onRing) && rings.Of(int(onRing[count])) == rings.Of(int(onRing[0])) {
			count++
		}
		found, onRing = append(found, newRoundabout(s, onRing[:count])), onRing[count:]
	}
	for _, prop := range s.Props {
		if prop.Kind != "mini_roundabout" {
			continue
		}
		if road := s.Nearest(prop.At, 1, site.IsRoad); road != nil {
			node := road.Street.Nodes[road.Index]
			if road.B.Dist(prop.At) < road.A.Dist(prop.At) {
				node = road.Street.Nodes[road.Index+1]
			}
			found = append(found, newRoundabout(s, []route.NodeID{node}))
		}
	}
	return slices.DeleteFunc(found, func(r roundabout) bool { return len(r.arms) < 2 })
}

func newRoundabout(s *site.Site, nodes []route.NodeID) (r roundabout) {
	const armLength = 15 // metres out along it, where its bearing is taken
	box := geom.BoxOf()
	for _, node := range nodes {
		box = box.With(s.Network.Nodes[node])
	}
	r.Vec = box.Centre()
	for _, node := range nodes {
		at := s.Network.Nodes[node]
		for _, each := range s.Arms(node, func(street *town.Street) bool { return street.Cars && street.Kind == route.Street }) {
			street := each.Street
			r.Level, r.radius = street.Level, max(r.radius, at.Dist(r.Vec)+street.Width/2+max(street.Pavement[0], street.Pavement[1]))
			if out := s.Walk(each, armLength).At; !isRoundabout(street) {
				r.arms = append(r.arms, arm{out.Sub(r.Vec).Heading(), !street.OneWay || each.Step > 0})
			}
		}
	}
	return r
}

// roundaboutChoices are one for each time that a line goes through a roundabout, or round it on foot.
func (g *Graph) roundaboutChoices(r *route.Route) (choices []route.Choice) {
	const margin = 6 // metres beyond its edge that a walker may keep, to cross its arms
	for _, ring := range g.roundabouts {
		inside := func(p route.Point) bool { return p.Level == ring.Level && p.Dist(ring.Vec) < ring.radius+margin }
		for first := 0; first < len(r.Points); first++ {
			if !inside(r.Points[first]) {
				continue
			}
			last := first
			for i := first; i < len(r.Points) && r.Points[i].Dist(ring.Vec) < ring.radius+4*margin; i++ {
				if inside(r.Points[i]) {
					last = i
				}
			}
			if in, out := r.Points[first], r.Points[last]; first > 0 && out.Along < r.Length()-route.ArrivalRadius {
				if choice, passes := g.choiceAt(ring, r, in.Along, out.Along); passes {
					choices = append(choices, choice)
				}
			}
			first = last
		}
	}
	return choices
}

// choiceAt counts the exits as traffic passes them, whichever way round the line goes.
func (g *Graph) choiceAt(ring roundabout, r *route.Route, in, out float64) (route.Choice, bool) {
	const beyond = 8 // metres
	nearest := func(at geom.Pos, exitsOnly bool) (best arm) {
		least := math.Inf(1)
		for _, each := range ring.arms {
			if off := math.Abs(geom.Wrap(each.bearing - at.Sub(ring.Vec).Heading())); off < least && (each.exit || !exitsOnly) {
				best, least = each, off
			}
		}
		return best
	}
	from, to := r.At(in-beyond), r.At(out+beyond)
	entry, exit := nearest(from, false), nearest(to, true)
	// round is how far traffic goes from the entry to an arm, in radians; a whole turn to the entry itself.
	round := func(a arm) float64 {
		angle := a.bearing - entry.bearing
		if g.Town.LeftHand {
			angle = -angle
		}
		return 2*math.Pi - math.Mod(4*math.Pi-angle, 2*math.Pi)
	}
	choice := route.Choice{
		Pos: ring.Pos, Radius: ring.radius, Along: in + min(ring.radius, (out-in)/2), Turn: route.Roundabout,
		Angle: geom.Wrap(to.Sub(ring.Vec).Heading() - ring.Sub(from.Vec).Heading()),
	}
	for _, each := range ring.arms {
		if each.exit && round(each) <= round(exit) {
			choice.Exit++
		}
	}
	sameArm := math.Abs(choice.Angle) > 150*geom.Degree
	return choice, choice.Exit > 0 && !(sameArm && g.As == route.Walker)
}
