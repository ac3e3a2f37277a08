package guide

import (
	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// Why a rider is judged lost.
const (
	offRoute   = "off_route"
	wrongWay   = "wrong_way"
	noProgress = "no_progress"
	otherSide  = "other_side" // of the right street, for a walker
)

const (
	// Metres beyond the street's edge at which a rider is lost: the first if
	// they have been travelling away from it, the second whatever they do.
	leavingOff, plainlyOff = 3, 8
	travelSpan             = 3  // metres over which the way of travel is judged
	wrongWayDistance       = 10 // metres back along the route
	progressStep           = 3  // metres that count as progress
	progressPatience       = 20 // seconds
	stillSpeed             = 0.3
)

// watch judges a rider by where they have been going, never by a glance or a wobble.
type watch struct {
	route.Fix
	follower route.Follower
	lastOn   float64 // Along, when last inside the street
	aside    float64 // metres from the route's line
	lastBy   float64 // Along, when last within byLine of it

	mark    geom.Vec // where the rider was up to travelSpan ago
	leaving bool
	best    float64 // the farthest Along, in steps of progressStep
	stalled float64 // seconds since best grew
	still   float64 // seconds at a standstill
}

func (w *watch) update(rider Rider, r *route.Route, dt float64) {
	w.Fix = w.follower.Move(rider.At)
	if travel := rider.At.Sub(w.mark); travel.Len() >= travelSpan {
		w.mark, w.leaving = rider.At.Vec, travel.Dot(rider.At.Sub(r.At(w.Along).Vec)) > 0
	}
	if w.aside = rider.At.Dist(r.At(w.Along).Vec); w.aside < byLine {
		w.lastBy = w.Along
	}
	if w.Off <= 0 {
		w.lastOn = w.Along
		if w.Along >= w.best+progressStep {
			w.restart()
		}
	}
	if !rider.HeldUp {
		w.stalled += dt
	}
	w.still += dt
	if rider.Speed >= stillSpeed || rider.HeldUp {
		w.still = 0
	}
}

func (w *watch) restart() { w.best, w.stalled = w.Along, 0 }

// trouble is why the rider is lost, or "".
func (w *watch) trouble() string {
	switch {
	case w.Off > plainlyOff, w.Off > leavingOff && w.leaving:
		return offRoute
	case w.Off <= 0 && w.Along < w.best-wrongWayDistance:
		return wrongWay
	case w.stalled > progressPatience:
		return noProgress
	}
	return ""
}
