package shopper

import (
	"pedal/navigation/corridor"
	"pedal/navigation/geom"
	"pedal/world/market"
)

// detours plans round a patient who stands still, by another aisle if they
// block this one. It needs a map of its own, as the market's is shared.
type detours struct {
	ways   *corridor.Map
	finder *corridor.Finder

	at       geom.Vec
	still    float64 // seconds
	blocked  bool
	obstacle corridor.ObstacleID
}

func (d *detours) prepare(m *market.Market) {
	d.ways, _ = corridor.Build(m.Onward.Grid) // it has been built from this grid before
	d.finder = d.ways.NewFinder()
	// The first obstacle allocates.
	d.obstacle, _ = d.ways.AddObstacle(geom.Pos{}, BodyRadius)
	d.ways.RemoveObstacle(d.obstacle)
}

func (d *detours) follow(patient geom.Vec, dt float64) {
	const sway, patience = 0.4, 2 // metres, seconds
	d.still += dt
	if patient.Dist(d.at) > sway {
		d.ways.RemoveObstacle(d.obstacle)
		d.at, d.still, d.blocked = patient, 0, false
	}
	if d.still > patience && !d.blocked {
		d.obstacle, _ = d.ways.AddObstacle(patient.On(0), BodyRadius)
		d.blocked = true
	}
}
