package clinic

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"runtime"
	"slices"
	"time"

	"pedal/internal/app"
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
}

// FrameBench is what the frames took.
type FrameBench struct {
	Renderer  string  `json:"renderer"`
	Frames    int     `json:"frames"`
	Route     string  `json:"route"`
	CPU       Spread  `json:"cpu_ms"` // the whole frame on our thread, with the driver's front end
	Sim       Spread  `json:"sim_ms"`
	GPU       Spread  `json:"gpu_ms"`
	DrawCalls int     `json:"draw_calls"` // the most in a frame
	Triangles int     `json:"triangles"`  // the most for an eye, shadows included
	Allocs    float64 `json:"allocs_per_frame"`
	Heap      float64 `json:"heap_mb"`
	RSS       float64 `json:"rss_mb"`
	// FirstFrame is from opening the town to the first frame of the ride, with all its scenery.
	FirstFrame float64 `json:"first_frame_s"`
}

// Spread sums up many times, in milliseconds.
type Spread struct {
	P50 float64 `json:"p50"`
	P99 float64 `json:"p99"`
	Max float64 `json:"max"`
}

func spreadOf[T any](timings []T, of func(T) time.Duration) Spread {
	ms := make([]float64, len(timings))
	for i, timing := range timings {
		ms[i] = float64(of(timing)) / float64(time.Millisecond)
	}
	slices.Sort(ms)
	return Spread{ms[len(ms)/2], ms[len(ms)*99/100], ms[len(ms)-1]}
}

// unlogged drops what a ride would record.
type unlogged struct{}

func (unlogged) Sample(therapy.Sample)  {}
func (unlogged) Event(therapy.Event)    {}
func (unlogged) Sight(therapy.Sighting) {}

// BenchFrame times the frame loop of a training ride, offscreen.
func BenchFrame(ctx context.Context, o BenchFrameOptions) (*FrameBench, error) {
	began := time.Now()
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
	e, err := openEquipment(EquipmentOptions{Display: display.Offscreen, Eye: o.Eye})
	if err != nil {
		return nil, err
	}
	defer e.Close()
	staged, err := e.stage(l, RideOptions{Crowds: o.Crowds, Rider: sim.Perfect, Seed: o.Seed, Shot: o.Shot})
	if err != nil {
		return nil, err
	}

	result := &FrameBench{Renderer: e.Info().Renderer, Route: fmt.Sprintf("%s to %s", l.from.Name, l.to.Name)}
	return e.timeFrames(ctx, staged.direct(unlogged{}), o, began, result)
}

// timeFrames runs a session that was begun at some time, and completes its result.
func (e *equipment) timeFrames(ctx context.Context, session app.Session, o BenchFrameOptions, began time.Time, result *FrameBench) (*FrameBench, error) {
	const warmUp = 10 // frames, in which the driver compiles and buffers grow
	timings := make([]app.Timing, 0, warmUp+o.Frames)
	var before, after runtime.MemStats
	session.Measure = func(timing app.Timing) bool {
		if len(timings) == cap(timings) {
			return false
		}
		switch timings = append(timings, timing); {
		case len(timings) == 1:
			result.FirstFrame = time.Since(began).Seconds()
		case len(timings) == warmUp:
			runtime.ReadMemStats(&before)
		case len(timings) == cap(timings) || session.Director.Standing().Done:
			runtime.ReadMemStats(&after)
			result.RSS = residentMB()
		}
		return len(timings) < cap(timings)
	}
	outcome, err := e.Run(ctx, session)
	if err != nil {
		return nil, err
	}
	if after.Mallocs == 0 {
		return nil, errors.New("the benchmark was stopped before its last frame: let it run, or ask for fewer --frames")
	}

	timings = timings[warmUp:]
	result.Frames, result.Heap = len(timings), float64(after.HeapInuse)/1e6
	result.Allocs = float64(after.Mallocs-before.Mallocs) / float64(len(timings))
	result.CPU = spreadOf(timings, func(t app.Timing) time.Duration { return t.Total })
	result.Sim = spreadOf(timings, func(t app.Timing) time.Duration { return t.Sim })
	result.GPU = spreadOf(timings, func(t app.Timing) time.Duration { return t.GPU })
	for _, timing := range timings {
		result.DrawCalls, result.Triangles = max(result.DrawCalls, timing.DrawCalls), max(result.Triangles, timing.Triangles)
	}
	return result, saveShot(o.Shot, outcome.Shot)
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

func (b *FrameBench) WriteText(w io.Writer) {
	fmt.Fprintf(w, "%d simulated frames, %s, on %s\n", b.Frames, b.Route, b.Renderer)
	fmt.Fprintf(w, "  ms    %8s %8s %8s\n", "p50", "p99", "max")
	for i, spread := range []Spread{b.CPU, b.Sim, b.GPU} {
		fmt.Fprintf(w, "  %-5s %8.3f %8.3f %8.3f\n", []string{"CPU", "sim", "GPU"}[i], spread.P50, spread.P99, spread.Max)
	}
	fmt.Fprintf(w, "  %d draw calls, %d triangles an eye, %g allocations a frame\n", b.DrawCalls, b.Triangles, b.Allocs)
	fmt.Fprintf(w, "  Go heap %.0f MB, resident %.0f MB, first frame after %.2f s\n", b.Heap, b.RSS, b.FirstFrame)
}
