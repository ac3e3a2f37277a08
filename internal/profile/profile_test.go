package profile

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const period = time.Second / 90

func TestPercentilesAreWithinAHundredthAndNeverFlatter(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	var h Histogram
	times := make([]time.Duration, 10_000)
	for i := range times {
		times[i] = time.Duration(math.Exp(dice.Float64() * 25))
		h.Add(times[i])
	}
	slices.Sort(times)
	for _, share := range []float64{0.01, 0.5, 0.99, 0.999, 1} {
		want := times[int(math.Ceil(share*float64(len(times))))-1]
		if got := h.quantile(share); got < want || got > want+want/100 {
			t.Errorf("%g are within %v, not %v", share, want, got)
		}
	}
	h.Add(math.MaxInt64)
}

func TestMissedRefreshesAreCounted(t *testing.T) {
	for name, c := range map[string]struct {
		periods []float64
		missed  int
	}{
		"steady":                  {[]float64{1, 1, 1}, 0},
		"jitter":                  {[]float64{1.3, 0.7, 1.2, 0.8}, 0},
		"a monitor of 59.94 Hz":   {slices.Repeat([]float64{1.001}, 5000), 0},
		"half rate":               {[]float64{2, 2, 2}, 3},
		"a stall":                 {[]float64{1, 10, 1}, 9},
		"too slow, with no vsync": {slices.Repeat([]float64{1.25}, 100), 25},
	} {
		var watch Stopwatch
		missed := 0
		for _, periods := range c.periods {
			watch.Start(0)
			missed += watch.Stop(time.Duration(periods*float64(period)), period).Missed
		}
		if missed != c.missed {
			t.Errorf("%s: %d missed, want %d", name, missed, c.missed)
		}
	}
}

// frameAt takes 1 ms of ours and 2 of the driver's, and waits 4 for the monitor.
func frameAt(began time.Duration, missed int) *Frame {
	const ms = time.Millisecond
	return &Frame{
		Began: began, Ended: began + 7*ms, Interval: period * time.Duration(1+missed), Period: period, Missed: missed, Resolution: 1,
		GPU:   GPUFrame{Issued: began, Passes: [PassCount]time.Duration{Shadows: ms, Solids: 4 * ms}},
		spans: [maxSpans]span{{Simulate, began}, {Draw, began + ms}, {Swap, began + 3*ms}}, count: 3,
	}
}

func TestASummaryKeepsPayersApartAndWarnsOnlyOfWhatMatters(t *testing.T) {
	for _, c := range []struct {
		every, missed int
		resolution    float32
		want          string
	}{
		{200, 1, 0.7, ""},
		{20, 1, 1, "5% of frames were missed"},
		{9000, 44, 1, "the picture froze for 0.5 s"},
		{200, 1, 0.6, "the picture was blurred for 100% of the time"},
	} {
		var tally Stats
		for i := 1; i <= 9000; i++ {
			f := frameAt(time.Duration(i)*period, 0)
			if i%c.every == 0 {
				f = frameAt(f.Began, c.missed)
			}
			f.Resolution = c.resolution
			tally.Add(f)
		}
		s := tally.Summary()
		if got := strings.Join(s.Faults(), "; "); got != c.want {
			t.Errorf("%+v: warned %q", c, got)
		}
		if s.Ours.P99 != 1 || s.Driver.P50 != 2 || s.Busy.Max != 3 || s.GPU.P999 != 5 {
			t.Errorf("summed up as %+v", s)
		}
	}
}

type event struct {
	Name, Cat string
	Ts, Dur   float64
}

func readTrace(t *testing.T, path string) (byName map[string][]event) {
	t.Helper()
	var events []event
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &events)
	}
	if err != nil {
		t.Fatal(err)
	}
	byName = map[string][]event{}
	for _, e := range events {
		byName[e.Name] = append(byName[e.Name], e)
	}
	return byName
}

func TestATraceHoldsEveryFrameWithItsZonesAndPasses(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trace.json")
	r, err := Record(Options{Trace: path, About: `a "name"`})
	if err != nil {
		t.Fatal(err)
	}
	const frames = 3000 // more than the batches hold
	for i := range frames {
		f := frameAt(time.Duration(i+1)*time.Second, 0)
		f.Period = 0
		r.Add(f)
	}
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}
	events := readTrace(t, path)
	if len(events["frame"]) != frames || events["draw"][1] != (event{"draw", "driver", 2_001_000, 2000}) || events["solids"][0] != (event{"solids", "gpu", 1_001_000, 4000}) {
		t.Errorf("%d frames, with %+v and %+v", len(events["frame"]), events["draw"][1], events["solids"][0])
	}
	if _, err := Record(Options{Trace: filepath.Join(path, "beneath")}); err == nil || !strings.Contains(err.Error(), "check that its folder exists") {
		t.Errorf("with no folder: %v", err)
	}
}

func TestTheSecondsRoundAMissAreKept(t *testing.T) {
	m := &missRecorder{folder: filepath.Join(t.TempDir(), "profiles")}
	play := func(from, to, missAt time.Duration) (files []string) {
		for at := from; at < to; at += period {
			if at <= missAt && missAt < at+period {
				m.add(frameAt(at, 1))
			} else {
				m.add(frameAt(at, 0))
			}
		}
		files, _ = filepath.Glob(filepath.Join(m.folder, "*"))
		return files
	}
	if files := play(time.Second, time.Minute, 0); files != nil || cap(m.recent) > 1000 {
		t.Fatalf("with no miss it wrote %q, and holds %d frames", files, cap(m.recent))
	}
	files := play(time.Minute, 2*time.Minute, 70*time.Second)
	if len(files) != 1 {
		t.Fatalf("one miss wrote %q", files)
	}
	events := readTrace(t, files[0])
	frames := events["frame"]
	if first, last := frames[0].Ts/1e6, frames[len(frames)-1].Ts/1e6; math.Abs(first-68) > 0.1 || math.Abs(last-72) > 0.1 || len(events["missed"]) != 1 {
		t.Errorf("kept %.2f to %.2f s, with %d misses", first, last, len(events["missed"]))
	}
	for minute := range time.Duration(maxMissFiles + 3) {
		from := (minute + 2) * time.Minute
		files = play(from, from+3*time.Second, from)
	}
	if len(files) != maxMissFiles {
		t.Errorf("%d files are kept", len(files))
	}
}

func TestTheFrameThreadsPartAllocatesNothing(t *testing.T) {
	var watch Stopwatch
	var tally Stats
	r, _ := Record(Options{})
	defer r.Close()
	if n := testing.AllocsPerRun(1000, func() {
		watch.Start(0)
		for range 2 * maxSpans {
			watch.Enter(Cull)
		}
		f := watch.Stop(period, period)
		tally.Add(f)
		r.Add(f)
	}); n != 0 {
		t.Errorf("%g allocations a frame", n)
	}
}

var escaped []byte

//go:noinline
func litter() { escaped = make([]byte, 100) }

//go:noinline
func watched() { litter() }

func TestOnlyAllocationsBeneathAFunctionAreCounted(t *testing.T) {
	const beneath, maker = "pedal/internal/profile.watched", "pedal/internal/profile.litter"
	before, stop := Allocations(beneath)[maker], NoteAllocations()
	for range 7 {
		watched()
		litter()
	}
	stop()
	if made := Allocations(beneath); made[maker]-before != 7 {
		t.Errorf("counted %v", made)
	}
}

func BenchmarkProfiledFrame(b *testing.B) {
	var watch Stopwatch
	var tally Stats
	r, _ := Record(Options{})
	defer r.Close()
	for b.Loop() {
		watch.Start(0)
		for range 15 {
			watch.Enter(Cull)
		}
		f := watch.Stop(period, period)
		tally.Add(f)
		r.Add(f)
	}
}
