//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"pedal/internal/bench"
)

// earlier runs the earlier program, which imports its own towns and makes its own shop. It is nil with none.
func (b *runner) earlier() *runner {
	if b.old == nil && b.release != "" {
		b.old = &runner{program: b.release, maps: b.maps, scratch: filepath.Join(b.scratch, "release"), results: map[string][]byte{}}
		check(os.Mkdir(b.old.scratch, 0o700))
	}
	return b.old
}

// againstRelease times an earlier program and this one in turn.
func (b *runner) againstRelease(w io.Writer) {
	old := b.earlier()
	if old == nil {
		return
	}
	heading(w, "Median of five", "The release", "Now", "Ratio", "Single ratios")

	for _, s := range scenes {
		var held [2]float64
		inTurn(w, fmt.Sprintf("%s, %s people: Pedal's ms, p50", s.name, grouped(s.full)), func(side int) float64 {
			r := [2]*runner{old, b}[side]
			result := r.frameAfresh(drawingNothing, append([]string{"--people", fmt.Sprint(s.full), "--frames", "3000"}, s.args(r)...)...)
			held[side] = result.GPUMemory
			return result.Ours.P50
		})
		fmt.Fprintf(w, "| Its MB on the GPU | %.0f | %.0f | %.2f | |\n", held[0], held[1], held[1]/held[0])
	}
	for _, t := range []realTown{densest, wholeTown} {
		start := func(side int, cache string) float64 {
			r := [2]*runner{old, b}[side]
			return r.frameAfresh(b.caching(cache), "--town", r.town(t), "--frames", "1", "--warm").FirstFrame
		}
		var cache string
		rides := 0
		inTurn(w, t.name+": s to the first frame of its first ride", func(side int) float64 {
			rides++
			cache = fmt.Sprint(t.name, rides)
			return start(side, cache)
		})
		inTurn(w, "Of a later ride", func(side int) float64 { return start(side, cache) })
	}
}

func (b *runner) frameAfresh(driver string, args ...string) (result bench.FrameResult) {
	check(json.Unmarshal(b.output(driver, append([]string{"bench", "frame"}, args...)...), &result))
	return result
}

// inTurn writes one row. The release is side 0.
func inTurn(w io.Writer, what string, measure func(side int) float64) {
	const rounds = 5
	var then, now, ratios []float64
	for range rounds {
		a, b := measure(0), measure(1)
		then, now, ratios = append(then, a), append(now, b), append(ratios, b/a)
	}
	fmt.Fprintf(w, "| %s | %.2f | %.2f | %.2f | %.2f to %.2f |\n", what, median(then), median(now), median(now)/median(then), slices.Min(ratios), slices.Max(ratios))
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
