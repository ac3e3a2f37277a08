package clinic

import (
	"context"
	"fmt"
	"image"
	"math"
	"time"

	"pedal/internal/display"
	"pedal/internal/sim"
	"pedal/internal/therapy"
	"pedal/world/town"
	"pedal/world/town/importer"
)

// BenchFrameOptions ask for a simulated ride with every frame drawn and timed.
type BenchFrameOptions struct {
	Town           string
	JourneyOptions // left out on a real map, a route through its middle
	Frames         int
	Eye            image.Point
	Seed           uint64
	Shot           string
	Crowds         *sim.Crowds // nil for the defaults
	Profile        string      // a file for a trace
	// Warm leaves opening the display out of the time to a ride's first frame, as a console has done that already.
	Warm bool
	// GPUDelay, in milliseconds, stands for a weaker card. With it, frames keep a pace of 90 Hz.
	GPUDelay float64
}

func (o BenchFrameOptions) equipment() EquipmentOptions {
	return EquipmentOptions{Display: display.Offscreen, Eye: o.Eye, Profile: o.Profile, measured: true, gpuDelay: time.Duration(o.GPUDelay * float64(time.Millisecond))}
}

// unlogged drops what a ride would record.
type unlogged struct{}

func (unlogged) Sample(therapy.Sample)  {}
func (unlogged) Event(therapy.Event)    {}
func (unlogged) Sight(therapy.Sighting) {}

// BenchFrame times the frame loop of a training ride, offscreen.
func BenchFrame(ctx context.Context, o BenchFrameOptions) (*FrameBench, error) {
	began := time.Now()
	e, err := openEquipment(o.equipment())
	if err != nil {
		return nil, err
	}
	defer e.Close()
	if o.Warm {
		e.Objects() // which waits until the frame thread is free
		began = time.Now()
	}
	t, err := openTown(ctx, o.Town, importer.Options{})
	if err != nil {
		return nil, err
	}
	if o.From == "" && t.Credit != "" {
		o.JourneyOptions = throughTheMiddle(t)
	}
	l := &lesson{phase: therapy.Train, settings: therapy.DefaultSettings()}
	if err := l.place(t, o.JourneyOptions); err != nil {
		return nil, err
	}
	staged, err := e.stage(l, RideOptions{Crowds: o.Crowds, Rider: sim.Perfect, Seed: o.Seed, Shot: o.Shot})
	if err != nil {
		return nil, err
	}

	result := &FrameBench{Renderer: e.Info().Renderer, Route: fmt.Sprintf("%s to %s", l.from.Name, l.to.Name)}
	return e.timeFrames(ctx, staged.direct(unlogged{}), o, began, result)
}

// throughTheMiddle is a journey from the heart of a town to a junction some way off.
func throughTheMiddle(t *town.Town) JourneyOptions {
	const wanted = 500 // metres
	middle := t.Heart()
	nearest := func(away float64) string {
		best := t.Network.Nodes[0]
		for _, junction := range t.Network.Junctions {
			if math.Abs(junction.At.Dist(middle)-away) < math.Abs(best.Dist(middle)-away) {
				best = junction.At.Vec
			}
		}
		return t.Projection.LatLon(best).String()
	}
	return JourneyOptions{From: nearest(0), To: nearest(wanted)}
}
