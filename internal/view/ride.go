package view

import (
	"math"

	"pedal/assets/mesh"
	"pedal/assets/models"
	"pedal/behaviour/guide"
	"pedal/internal/sim"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// RideOptions say what a ride looks like.
type RideOptions struct {
	Town     *town.Town
	Route    *route.Route // may be nil
	Home     geom.Vec     // marked on the guide's map
	Comfort  sim.Comfort
	Hour     float64 // solar time; 0 for mid-morning
	Title    string  // for the operator
	Captions map[guide.Line][]byte
	Overlays []Overlay
}

// Ride is the stage of a bike ride.
type Ride struct {
	RideOptions
	chart    chart
	pen      pen
	vignette float64
}

// NewRide prepares a stage. It may run on any goroutine.
func NewRide(options RideOptions) *Ride {
	return &Ride{RideOptions: options, chart: newChart(options.Town, options.Route, options.Home)}
}

func (r *Ride) compose(v *View, m *Moment) {
	const (
		handlebarSwing = 35 * geom.Degree
		vignetteTime   = 0.3 // seconds
	)
	body := m.player()
	// The seat only ever yaws, so the horizon stays level on ramps and in turns.
	v.list.Seat = move(body.At.X, body.Height, body.At.Z).Mul4(yaw(body.Heading))
	v.list.Latitude = float32(r.Town.Projection.Centre.Lat * geom.Degree)
	if r.Hour != 0 {
		v.list.Hour = float32(r.Hour)
	}
	turning := geom.Clamp(1.3*math.Abs(body.TurnRate)/(r.Comfort.TurnRate*geom.Degree)-0.3, 0, 1)
	r.vignette += (turning*r.Comfort.Vignette - r.vignette) * min(m.Elapsed/vignetteTime, 1)
	v.list.Vignette = float32(r.vignette)

	v.place(v.models.frame, move(0, 0, 0), mesh.Colour{}, false)
	v.place(v.models.handlebar, moveTo(models.SteeringAxis).Mul4(yaw(-body.Handlebar*handlebarSwing)), mesh.Colour{}, false)
	if side := float64(body.Signal); side != 0 {
		v.place(v.models.arrow, move(-side*0.2, 1.3, -0.8).Mul4(roll(side*math.Pi/2)).Mul4(scale(0.05)), sparkleGold, true)
	}

	figure := &m.After.Guide
	v.composePeople(m)
	v.composeStreet(m)
	v.composeGuide(m)
	if figure.Map > 0 {
		r.chart.compose(v, body, figure)
	}
	v.composeCaption(figure.Saying, r.Captions[figure.Saying])
	r.composeOverlay(v, body, m.After)
	r.composeMonitor(v, m, body)
}
