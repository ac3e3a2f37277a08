package bench

import (
	"context"
	"fmt"
	"image"
	"io"

	"pedal/internal/display"
	"pedal/internal/equipment"
	"pedal/internal/profile"
	"pedal/internal/safefile"
	"pedal/internal/scene/shop"
	"pedal/internal/scene/shop/exposure"
	"pedal/internal/scene/shop/layouts"
	"pedal/internal/scene/shop/shopview"
	"pedal/internal/session"
	"pedal/internal/words"
)

// ShopLoadOptions ask how a frame's cost grows with the crowd, through four fixed cameras.
type ShopLoadOptions struct {
	Frames int // for each crowd and camera
	Eye    image.Point
	Seed   uint64
	Plot   string // an SVG file; may be left out
}

// ShopLoadResult is the built-in shop with five counters open, and then a large one.
type ShopLoadResult struct {
	Renderer string     `json:"renderer"`
	Builtin  []ShopLoad `json:"built_in"`
	Large    []ShopLoad `json:"large"`
}

// ShopLoad is one crowd through one camera.
type ShopLoad struct {
	Shoppers  int                 `json:"shoppers"`
	Camera    shopview.Camera     `json:"camera"`
	CPU       profile.Percentiles `json:"cpu_ms"`
	DrawCalls int                 `json:"draw_calls"`
	Triangles int                 `json:"triangles"`
}

var benchCameras = [...]shopview.Camera{shopview.AisleCamera, shopview.TillsCamera, shopview.OverviewCamera, shopview.SkyCamera}

// ShopLoads adds shoppers in batches, and times each camera after each batch.
func ShopLoads(ctx context.Context, o ShopLoadOptions) (*ShopLoadResult, error) {
	e, err := equipment.Open(ctx, equipment.Options{Display: display.Offscreen, Eye: o.Eye, Measured: true})
	if err != nil {
		return nil, err
	}
	defer e.Close()
	visit := shop.Options{Options: session.Options{Seed: o.Seed, Seconds: forEver}, Exposure: new(exposure.UsualExposure()), Camera: benchCameras[0]}
	visit.Market, err = layouts.OpenMarket("")
	if err != nil {
		return nil, err
	}
	result := &ShopLoadResult{Renderer: e.Info().Renderer}
	visit.Exposure.Counters = 5
	if result.Builtin, err = loadShop(ctx, e, visit, o.Frames, 5, 60); err != nil {
		return nil, err
	}
	if visit.Market, err = largeMarket(o.Seed); err != nil {
		return nil, err
	}
	visit.Exposure.Counters = -1
	if result.Large, err = loadShop(ctx, e, visit, o.Frames, 30, 300); err != nil {
		return nil, err
	}
	if o.Plot == "" {
		return result, nil
	}
	return result, safefile.Write(o.Plot, func(w io.Writer) error {
		result.plot(w)
		return nil
	})
}

func loadShop(ctx context.Context, e *equipment.Equipment, visit shop.Options, frames, batch, most int) (loads []ShopLoad, err error) {
	const warmUp, settling = 10, 30 // frames after a change of camera; seconds after a batch
	visit.Exposure.Crowd = batch
	s, err := build(ctx, e, visit)
	if err != nil {
		return nil, err
	}
	plan := s.Activity.(*shop.Activity)
	dials, wanted := &plan.Director.Dials, most/batch*len(benchCameras)
	timings := make([]profile.Frame, 0, warmUp+frames)
	s.Frames.Measure = func(timing *profile.Frame) bool {
		timings = append(timings, *timing)
		if len(timings) < cap(timings) {
			return len(loads) < wanted
		}
		load := ShopLoad{Shoppers: dials.Crowd, Camera: plan.View.Camera}
		var cpu profile.Histogram
		for _, timing := range timings[warmUp:] {
			cpu.Add(timing.Busy())
			load.DrawCalls, load.Triangles = max(load.DrawCalls, timing.DrawCalls), max(load.Triangles, timing.Triangles)
		}
		load.CPU = cpu.Percentiles()
		loads, timings = append(loads, load), timings[:0]
		plan.View.Camera = benchCameras[len(loads)%len(benchCameras)]
		if plan.View.Camera == benchCameras[0] && len(loads) < wanted {
			dials.Crowd += batch
			plan.Simulation.WarmUp(dials.ForShoppers(exposure.Lasting{}), settling)
		}
		return len(loads) < wanted
	}
	if _, err = e.Run(ctx, s.Frames); err == nil && len(loads) < wanted {
		err = errStopped
	}
	return loads, err
}

// WriteText prints it for people.
func (b *ShopLoadResult) WriteText(w io.Writer) {
	fmt.Fprintln(w, "CPU time of a frame, on", b.Renderer)
	table := words.Table(w, "LAYOUT\tSHOPPERS\tCAMERA\tP50 MS\tP99 MS\tDRAW CALLS\tTRIANGLES AN EYE")
	for i, loads := range [...][]ShopLoad{b.Builtin, b.Large} {
		for _, l := range loads {
			fmt.Fprintf(table, "%s\t%d\t%s\t%.2f\t%.2f\t%d\t%d\n", [...]string{"built-in", "large"}[i], l.Shoppers, l.Camera, l.CPU.P50, l.CPU.P99, l.DrawCalls, l.Triangles)
		}
	}
	table.Flush()
}

// plot draws a panel for each layout, on one scale of time.
func (b *ShopLoadResult) plot(w io.Writer) {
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
			lines[camera] += fmt.Sprintf("%.1f,%.1f ", x, y(l.CPU.P50))
			if camera == 0 {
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
