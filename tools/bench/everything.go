//go:build linux

package main

import (
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
)

// everything times real sessions of a real console, which it works as the page does.
func (b *runner) everything(w io.Writer) {
	pedal[struct{}](b, drawingNothing, "plan", "save", "Bench", "--town", b.town(densest), "--from", routeFrom, "--to", routeTo)
	streets, heights := b.porto()
	hilly := filepath.Join(b.scratch, "Porto.town")
	pedal[struct{}](b, drawingNothing, "town", "import", streets, "--elevation", heights, "-o", hilly)
	pedal[struct{}](b, drawingNothing, "plan", "save", "Hills", "--town", hilly, "--from", hillFrom, "--to", hillTo)
	b.largeLayout()
	pedal[struct{}](b, drawingNothing, "patient", "add", "BENCH")
	c := b.openConsole(drawingNothing)
	defer c.close()
	today := must(c.ask("GET", "/?patient=BENCH", "", nil))
	ride := func(route string) url.Values {
		key := regexp.MustCompile(`value="([^"]+)">` + route + `<`).FindSubmatch(today)
		if key == nil {
			check(fmt.Errorf("the console does not offer the route %s, which was saved", route))
		}
		return url.Values{"patient": {"BENCH"}, "rider": {"perfect"}, "phase": {"train"}, "route": {string(key[1])}, "people": {"1000"}, "cars": {"50"}}
	}
	visit := url.Values{"patient": {"BENCH"}, "script": {"cart"}, "travel": {"smooth"}, "layout": {largeLayoutName}, "crowd": {"300"}, "items": {"10"}, "start": {"inside"}, "noise": {"100"}}
	imports := 0
	importing := func() error {
		imports++
		return c.upload("/towns/import", "map", b.mapOf(wholeTown), url.Values{"name": {fmt.Sprint("Town ", imports)}})
	}

	heading(w, "Scene", "Frames", "Missed", "Pedal's ms, p50", "p99", "p99.9", "Whole frame's ms, p50", "p99", "p99.9", "Allocations", "Go heap")
	for _, run := range []struct {
		name, path string
		form       url.Values
		frames     int
		meanwhile  func() error
	}{
		{"Town", "/rides", ride("Bench"), b.frames, nil},
		{"Town with hills", "/rides", ride("Hills"), b.frames, nil},
		{"Supermarket", "/visits", visit, b.frames, nil},
		{"Town, while importing " + wholeTown.name, "/rides", ride("Bench"), b.frames / 5, importing},
	} {
		check(c.post(run.path, run.form))
		shown := c.watch(run.frames, run.meanwhile)
		s, allocations := shown.Smoothness, 0
		for maker, count := range shown.Allocations {
			allocations += count
			fmt.Fprintf(os.Stderr, "%s: %d allocations in %s\n", run.name, count, maker)
		}
		fmt.Fprintf(w, "| %s | %s | %d | %.2f | %.2f | %.2f | %.2f | %.2f | %.2f | %d | %.0f MB |\n", run.name, grouped(s.Frames), s.Missed,
			s.Ours.P50, s.Ours.P99, s.Ours.P999, s.Busy.P50, s.Busy.P99, s.Busy.P999, allocations, c.peakHeap())
	}
}
