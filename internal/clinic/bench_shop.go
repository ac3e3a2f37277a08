package clinic

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"

	"pedal/internal/display"
	"pedal/internal/profile"
	"pedal/internal/therapy"
	"pedal/internal/view"
)

// BenchShopOptions ask how a frame's cost grows with the crowd, through four fixed cameras.
type BenchShopOptions struct {
	Frames int // for each crowd and camera
	Eye    image.Point
	Seed   uint64
	Plot   string // an SVG file; may be left out
}

// ShopBench is the built-in shop with five counters open, and then a large one.
type ShopBench struct {
	Renderer string     `json:"renderer"`
	Builtin  []ShopLoad `json:"built_in"`
	Large    []ShopLoad `json:"large"`
}

// ShopLoad is one crowd through one camera.
type ShopLoad struct {
	Shoppers  int         `json:"shoppers"`
	Camera    view.Camera `json:"camera"`
	CPU       Spread      `json:"cpu_ms"`
	DrawCalls int         `json:"draw_calls"`
	Triangles int         `json:"triangles"`
}

var benchCameras = [...]view.Camera{view.AisleCamera, view.TillsCamera, view.OverviewCamera, view.SkyCamera}

// BenchShop adds shoppers in batches, and times each camera after each batch.
func BenchShop(ctx context.Context, o BenchShopOptions) (*ShopBench, error) {
	e, err := openEquipment(EquipmentOptions{Display: display.Offscreen, Eye: o.Eye, measured: true})
	if err != nil {
		return nil, err
	}
	defer e.Close()
	t, err := draftTrip(VisitOptions{Camera: benchCameras[0]})
	if err != nil {
		return nil, err
	}
	result := &ShopBench{Renderer: e.Info().Renderer}
	t.Seed, t.visit.Counters = o.Seed, 5
	if result.Builtin, err = e.loadShop(ctx, t, o.Frames, 5, 60); err != nil {
		return nil, err
	}
	if t.market, err = largeMarket(o.Seed); err != nil {
		return nil, err
	}
	t.visit.Counters = -1
	if result.Large, err = e.loadShop(ctx, t, o.Frames, 30, 300); err != nil {
		return nil, err
	}
	return result, writeIfNamed(o.Plot, func(w io.Writer) error {
		if w != nil {
			result.plot(w)
		}
		return nil
	})
}

func (e *equipment) loadShop(ctx context.Context, t *trip, frames, batch, most int) (loads []ShopLoad, err error) {
	const warmUp, settling = 10, 30 // frames after a change of camera; seconds after a batch
	t.visit.Crowd, t.traded = batch, usualTrade
	staged, err := e.stageTrip(t)
	if err != nil {
		return nil, err
	}
	session := staged.direct(unlogged{}, func() {})
	dials, wanted := &staged.stage.Board.Dials, most/batch*len(benchCameras)
	timings := make([]profile.Frame, 0, warmUp+frames)
	session.Measure = func(timing *profile.Frame) bool {
		if timings = append(timings, *timing); len(timings) < cap(timings) {
			return len(loads) < wanted
		}
		load := ShopLoad{Shoppers: dials.Crowd, Camera: staged.stage.Camera}
		var cpu profile.Histogram
		for _, timing := range timings[warmUp:] {
			cpu.Add(timing.Busy())
			load.DrawCalls, load.Triangles = max(load.DrawCalls, timing.DrawCalls), max(load.Triangles, timing.Triangles)
		}
		load.CPU = cpu.Spread()
		loads, timings = append(loads, load), timings[:0]
		if staged.stage.Camera = benchCameras[len(loads)%len(benchCameras)]; staged.stage.Camera == benchCameras[0] && len(loads) < wanted {
			dials.Crowd += batch
			staged.scene.Trade(dials.ForShoppers(therapy.Lasting{}), settling)
		}
		return len(loads) < wanted
	}
	if _, err = e.Run(ctx, session); err == nil && len(loads) < wanted {
		err = errors.New("the benchmark was stopped before its last frame: let it run, or ask for fewer --frames")
	}
	return loads, err
}

func (b *ShopBench) WriteText(w io.Writer) {
	fmt.Fprintln(w, "CPU time of a frame, on", b.Renderer)
	table := textTable(w, "LAYOUT\tSHOPPERS\tCAMERA\tP50 MS\tP99 MS\tDRAW CALLS\tTRIANGLES AN EYE")
	for i, loads := range [...][]ShopLoad{b.Builtin, b.Large} {
		for _, l := range loads {
			fmt.Fprintf(table, "%s\t%d\t%s\t%.2f\t%.2f\t%d\t%d\n", [...]string{"built-in", "large"}[i], l.Shoppers, l.Camera, l.CPU.P50, l.CPU.P99, l.DrawCalls, l.Triangles)
		}
	}
	table.Flush()
}

// plot draws a panel for each layout, on one scale of time.
func (b *ShopBench) plot(w io.Writer) {
	const left, width, gap, base, height, tallest, budget = 50.0, 330.0, 40.0, 280.0, 225.0, 5.0, 4.0
	colours := [len(benchCameras)]string{"#1f6fb2", "#d9730d", "#1f7a55", "#7a7f85"}
	y := func(ms float64) float64 { return base - min(ms, tallest)/tallest*height }
	fmt.Fprintln(w, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 770 325" font-family="sans-serif" font-size="12" text-anchor="middle"><rect width="770" height="325" fill="white"/>`)
	fmt.Fprintf(w, `<text x="%g" y="18" text-anchor="start">CPU ms a frame: median (line), p99 (dots)</text>`+"\n", left)
	for i, camera := range benchCameras {
		fmt.Fprintf(w, `<text x="%d" y="18" fill="%s" font-weight="bold">%s</text>`+"\n", 500+72*i, colours[i], camera)
	}
	for ms := 0.0; ms <= tallest; ms++ {
		stroke := map[bool]string{false: "#e2e5e7", true: "#c23a30"}[ms == budget]
		fmt.Fprintf(w, `<path d="M%g %gh%gm%g 0h%[3]g" stroke="%[5]s"/><text x="36" y="%[2]g" dy="4">%[6]g</text>`+"\n", left, y(ms), width, gap, stroke, ms)
	}
	for panel, loads := range [...][]ShopLoad{b.Builtin, b.Large} {
		from, most := left+float64(panel)*(width+gap), loads[len(loads)-1].Shoppers
		fmt.Fprintf(w, `<text x="%g" y="316">%s</text>`+"\n", from+width/2, [...]string{"Shoppers: built-in layout, 5 counters", "Shoppers: large layout, all counters"}[panel])
		var lines [len(benchCameras)]string
		for i, l := range loads {
			x, camera := from+width*float64(l.Shoppers)/float64(most), i%len(benchCameras)
			if lines[camera] += fmt.Sprintf("%.1f,%.1f ", x, y(l.CPU.P50)); camera == 0 {
				fmt.Fprintf(w, `<text x="%.1f" y="296">%d</text>`, x, l.Shoppers)
			}
			fmt.Fprintf(w, `<circle cx="%.1f" cy="%.1f" r="2" fill="%s"/>`+"\n", x, y(l.CPU.P99), colours[camera])
		}
		for camera, line := range lines {
			fmt.Fprintf(w, `<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/>`+"\n", line, colours[camera])
		}
	}
	fmt.Fprintln(w, "</svg>")
}
