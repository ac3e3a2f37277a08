//go:build linux

package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"pedal/behaviour/pedestrian"
	"pedal/internal/bench"
	"pedal/internal/bench/navbench"
	"pedal/internal/bench/posebench"
	"pedal/internal/library"
	"pedal/internal/profile"
	"pedal/internal/scene/shop/layouts"
)

func (b *runner) machine(w io.Writer) {
	processor := "an unknown processor"
	if found := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(must(os.ReadFile("/proc/cpuinfo"))); found != nil {
		processor = string(found[1])
	}
	load, _, _ := strings.Cut(string(must(os.ReadFile("/proc/loadavg"))), " ")
	fmt.Fprintf(w, "Measured on %d cores of %s, with %s, at a load average of %s beforehand.\n", runtime.NumCPU(), processor, runtime.Version(), load)
}

// A scene is a place that can hold a crowd.
type scene struct {
	name string
	full int // people
	most func(*runner) int
	args func(*runner) []string
}

var scenes = [...]scene{
	{"Town", 1000, func(*runner) int { return pedestrian.MaxPeople }, func(b *runner) []string {
		return []string{"--town", b.town(densest), "--from", routeFrom, "--to", routeTo, "--cars", "50"}
	}},
	{"Supermarket", 300, func(b *runner) int { return must(layouts.OpenMarket(b.largeLayout())).Capacity() }, func(b *runner) []string {
		return []string{"--scene", "market", "--layout", b.largeLayout()}
	}},
}

// A route of about a kilometre through the densest town.
const routeFrom, routeTo = "51.5137753,-0.1105117", "51.5146786,-0.0998232"

const largeLayoutName = "large"

func (b *runner) largeLayout() string {
	if file, err := library.Layouts(b.data()).Path(largeLayoutName); err == nil {
		return file
	}
	file := must(library.Layouts(b.data()).Vacancy(largeLayoutName, false))
	check(os.MkdirAll(filepath.Dir(file), 0o700))
	pedal[struct{}](b, drawingNothing, "layout", "new", "--size", "large", "-o", file)
	return file
}

func (b *runner) frame(driver string, args ...string) bench.FrameResult {
	return pedal[bench.FrameResult](b, driver, append([]string{"bench", "frame"}, args...)...)
}

func (b *runner) crowded(s scene, people int) bench.FrameResult {
	return b.frame(drawingNothing, append(s.args(b), "--people", fmt.Sprint(people), "--frames", "1500")...)
}

func middleAndTail(s profile.Percentiles) string { return fmt.Sprintf("%.2f / %.2f", s.P50, s.P99) }

func (b *runner) zones(w io.Writer) {
	town, shop := b.crowded(scenes[0], scenes[0].full), b.crowded(scenes[1], scenes[1].full)
	heading(w, "ms, p50 / p99", "Town", "Supermarket")
	for _, zone := range []profile.Zone{profile.Simulate, profile.Compose, profile.Cull} {
		row(w, "`"+zone.String()+"`", middleAndTail(town.Zones[zone.String()]), middleAndTail(shop.Zones[zone.String()]))
	}
	row(w, "All of Pedal's", middleAndTail(town.Ours), middleAndTail(shop.Ours))
	row(w, "Mesa's front end", middleAndTail(town.Driver), middleAndTail(shop.Driver))
}

func (b *runner) crowds(w io.Writer) {
	heading(w, "Scene", "People present", "Pedal's ms, p50", "p99", "p99.9", "p50 against the first row", "Within 3 ms at p99")
	for _, s := range scenes {
		least := b.crowded(s, s.full/10)
		for _, people := range []int{s.full / 10, s.full, s.most(b)} {
			r, fits := b.crowded(s, people), "no"
			if r.Ours.P99 <= 3 {
				fits = "yes"
			}
			fmt.Fprintf(w, "| %s | %s | %.2f | %.2f | %.2f | %.1f× | %s |\n", s.name, grouped(r.People), r.Ours.P50, r.Ours.P99, r.Ours.P999, r.Ours.P50/least.Ours.P50, fits)
		}
	}
}

// Only a renderer that draws can count samples. A crowd covers few of them, and takes long to gather.
func (b *runner) overdraw(s scene) float64 {
	return float64(b.frame(rasterising, append(s.args(b), "--people", fmt.Sprint(s.full/10), "--frames", "45", "--eye", "115x120")...).Overdraw)
}

func (b *runner) gpu(w io.Writer) {
	heading(w, "The most in a frame", "Draw calls", "Triangles an eye", "Overdraw", "Uploaded", "Held on the GPU")
	for _, s := range scenes {
		r := b.crowded(s, s.full)
		fmt.Fprintf(w, "| %s | %d | %s | %.2f | %d kB | %.0f MB |\n", s.name, r.DrawCalls, grouped(r.Triangles), b.overdraw(s), r.Uploaded/1000, r.GPUMemory)
	}
}

// A route through the densest town with over 30 junctions.
const longFrom, longTo = "51.5216367,-0.0951767", routeFrom

func (b *runner) photographs(w io.Writer) {
	heading(w, "Photographs, panoramas", "Frames", "CPU ms, p50", "p99", "p99.9", "Draw calls", "Allocations", "Held on the GPU", "Go heap", "First frame")
	for _, counts := range [][2]int{{0, 0}, {30, 5}} {
		r := b.frame(drawingNothing, "--town", b.town(densest), "--from", longFrom, "--to", longTo, "--frames", "100000", "--warm",
			"--photos", fmt.Sprint(counts[0]), "--panoramas", fmt.Sprint(counts[1]))
		fmt.Fprintf(w, "| %d, %d | %s | %.2f | %.2f | %.2f | %d | %.0f | %.0f MB | %.0f MB | %.1f s |\n",
			counts[0], counts[1], grouped(r.Frames), r.CPU.P50, r.CPU.P99, r.CPU.P999, r.DrawCalls, r.Allocs*float64(r.Frames), r.GPUMemory, r.Heap, r.FirstFrame)
	}
}

// A route through Porto.
const hillFrom, hillTo = "41.1290522,-8.6057513", "41.1254493,-8.6055458"

func (b *runner) porto() (streets, heights string) {
	return filepath.Join(b.maps, "osm", "pt-porto.osm.pbf"), filepath.Join(b.maps, "hills", "pt-porto-eudem-epsg3035-f32.tif")
}

func (b *runner) hills(w io.Writer) {
	streets, heights := b.porto()
	heading(w, "Porto", "Import", "CPU ms, p50", "p99", "Triangles an eye", "Draw calls", "Allocations", "First frame of the first ride", "Of a later one")
	for _, town := range []struct {
		name  string
		flags []string
	}{{"Flat", nil}, {"With hills", []string{"--elevation", heights}}} {
		file, began := filepath.Join(b.scratch, town.name+".town"), time.Now()
		pedal[struct{}](b, drawingNothing, append([]string{"town", "import", streets, "-o", file}, town.flags...)...)
		took := time.Since(began).Seconds()
		first := b.frame(b.caching(town.name), "--town", file, "--from", hillFrom, "--to", hillTo, "--frames", "1", "--warm")
		r := b.frame(b.caching(town.name), "--town", file, "--from", hillFrom, "--to", hillTo, "--frames", "5000", "--warm")
		fmt.Fprintf(w, "| %s | %.1f s | %.2f | %.2f | %s | %d | %.0f | %.1f s | %.1f s |\n",
			town.name, took, r.CPU.P50, r.CPU.P99, grouped(r.Triangles), r.DrawCalls, r.Allocs*float64(r.Frames), first.FirstFrame, r.FirstFrame)
	}
}

func (b *runner) governor(w io.Writer) {
	heading(w, "GPU time injected, at full size", "Frames that it made late", "The last of them", "Changes of size in 7 s", "Size")
	for _, delay := range []string{"13", "22"} {
		g := b.frame(drawingNothing, "--gpu-delay", delay, "--frames", "630", "--people", "0", "--cars", "0").Governor
		fmt.Fprintf(w, "| %s ms | %d | %.2f s | %d, the last at %.2f s | %.0f%% |\n", delay, g.Late, g.LastLate, g.Changes, g.LastChange, 100*g.Resolution)
	}
}

func (b *runner) start(w io.Writer) {
	heading(w, "From `.town`, with 80 people", "In an open console: the town's first ride", "A later ride", "On foot", "Its cache", "A later ride from a cold start", "Of that, linking shaders", "CPU a frame, p50 / p99", "Draw calls", "Go heap")
	for _, t := range []realTown{homeArea, densest, wholeTown} {
		first := b.frame(b.caching(t.name), "--town", b.town(t), "--frames", "1", "--warm")
		later := b.frame(b.caching(t.name), "--town", b.town(t), "--frames", "2", "--warm")
		onFoot := b.frame(b.caching(t.name), "--town", b.town(t), "--frames", "2", "--warm", "--as", "walker")
		r := b.frame(b.caching(t.name), "--town", b.town(t), "--frames", "500")
		file := must(must(os.ReadDir(b.cacheOf(t.name)))[0].Info())
		fmt.Fprintf(w, "| %s | %.2f s | %.2f s | %.2f s | %.0f MB | %.2f s | %.2f s | %s ms | %d | %.0f MB |\n",
			t.name, first.FirstFrame, later.FirstFrame, onFoot.FirstFrame, float64(file.Size())/1e6, r.FirstFrame, r.Linking, middleAndTail(r.CPU), r.DrawCalls, r.Heap)
	}
}

func (b *runner) parts(w io.Writer) {
	heading(w, "`pedal bench`", "Times", "p50", "p99")
	part := func(command, what, unit string, p50, p99 float64) {
		fmt.Fprintf(w, "| `%s` | %s | %.3g %s | %.3g %s |\n", command, what, p50, unit, p99, unit)
	}
	street := pedal[struct {
		Step  profile.Percentiles `json:"step_ms"`
		Posed profile.Percentiles `json:"step_and_pose_ms"`
	}](b, drawingNothing, "bench", "town", b.town(homeArea), "--seconds", "15")
	part("town", "A step of 1,000 people and 50 cars in "+homeArea.name, "ms", street.Step.P50, street.Step.P99)
	part("town", "That, and their animation", "ms", street.Posed.P50, street.Posed.P99)
	crowd := pedal[navbench.CrowdResult](b, drawingNothing, "bench", "crowd", "--rate", "90")
	part("crowd --rate 90", "A step of 1,000 avoiding each other", "ms", crowd.StepMedianMS, crowd.StepP99MS)
	pose := pedal[posebench.Result](b, drawingNothing, "bench", "pose", "--frames", "200")
	part("pose", "Animating 1,000 people within 100 m", "ms", pose.Detail.P50, pose.Detail.P99)
	grid := filepath.Join(b.maps, "movingai", "Paris_1_512.map")
	paths := pedal[navbench.SearchResult](b, drawingNothing, "bench", "paths", grid, grid+".scen")
	part("paths", "A search on `Paris_1_512`", "µs", paths.P50US, paths.P99US)
	routes := pedal[navbench.SearchResult](b, drawingNothing, "bench", "routes", "--town", b.town(homeArea), "--length", "500", "--routes", "300")
	part("routes --length 500", "A search through "+homeArea.name, "µs", routes.P50US, routes.P99US)
}
