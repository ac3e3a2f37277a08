package importer

import (
	"math"
	"slices"

	"pedal/navigation/route"
	"pedal/world/town/internal/access"
)

// limitsOf are those that a way's own tags give it, whatever lies round it.
func limitsOf(w *way) route.Limits {
	tags := w.source.Tags
	rights := access.OfWay(tags.Get)
	limits := rights.Limits()
	if w.private {
		// Its gate keeps strangers out.
		if rights.Foot == access.Private {
			limits &^= route.NoWalking
		}
		if rights.Bicycle == access.Private {
			limits &^= route.NoCycling
		}
	}
	if w.subway && tags.Is("highway", "footway", "pedestrian") && access.Own(tags.Get).Bicycle != access.Allowed {
		limits |= route.NoCycling
	}
	if w.isSteps() {
		return limits | route.Steps | route.NoCycling
	}
	if access.Cycling(tags.Get) != access.Both {
		limits |= route.OneWay
	}
	return limits
}

// closeBareTunnels keeps walkers out of road tunnels that have no pavement. A
// map may cut one tunnel into many ways, so it is the whole that is measured.
func (n *ways) closeBareTunnels() {
	bare := func(p *piece) bool { return p.way != nil && p.way.Cars && access.BareTunnel(p.way.source.Get) }
	for _, tunnel := range n.groups(bare, anyNode) {
		if n.totalLength(tunnel) <= access.Underpass {
			continue
		}
		for _, i := range tunnel {
			p := &n.pieces[i]
			p.Limits |= route.NoWalking
			p.pavement, p.way.Pavement = [2]float64{}, [2]float64{}
		}
	}
}

// obeySidepaths closes a road to those who must use the path alongside, if the map has such a path for most of the way.
func (n *ways) obeySidepaths() {
	eachRun(len(n.pieces), func(i int) bool { return n.pieces[i].way == n.pieces[i-1].way }, func(first, end int) {
		w := n.pieces[first].way
		if w == nil {
			return
		}
		own := access.Own(w.source.Get)
		var limits route.Limits
		if own.Foot == access.Sidepath && n.shareWithSidepath(first, end, route.NoWalking) > 0.5 {
			limits |= route.NoWalking
		}
		if own.Bicycle == access.Sidepath && n.shareWithSidepath(first, end, route.NoCycling) > 0.5 {
			limits |= route.NoCycling
		}
		for i := first; i < end; i++ {
			n.pieces[i].Limits |= limits
		}
	})
}

// shareWithSidepath is the share of some pieces' length that has a path alongside which is free of a limit.
func (n *ways) shareWithSidepath(first, end int, limit route.Limits) float64 {
	var with, all float64
	for i := first; i < end; i++ {
		line, reach := n.line(i), n.pieces[i].width()/2+pavementReach
		samples := math.Ceil(n.length(i) / rampStep)
		for k := 0.5; k < samples; k++ {
			at := line.A.Lerp(line.B, k/samples)
			if slices.ContainsFunc(n.nearby.Around(at, reach), func(j int) bool {
				q, parallel := &n.pieces[j], math.Abs(direction(n.line(j)).Dot(direction(line))) > math.Cos(pavementAngle)
				return q.Kind == route.Beside && q.Limits&limit == 0 && parallel && n.line(j).Dist(at) <= reach
			}) {
				with += n.length(i) / samples
			}
		}
		all += n.length(i)
	}
	return with / all
}
