package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"runtime"
	"strings"
	"time"

	"pedal/internal/display"
	"pedal/internal/equipment"
	"pedal/internal/record"
	"pedal/internal/scene/ride"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/scene/shop"
	"pedal/internal/scene/shop/exposure"
	"pedal/internal/scene/shop/shopsim"
	"pedal/internal/session"
	"pedal/internal/therapy"
	"pedal/internal/words"
	"pedal/render"
)

// SoakOptions ask for a long day of simulated rides and visits.
type SoakOptions struct {
	equipment.Options
	Minutes float64 // of scene time in all; in a headset, by the clock
	Each    float64 // the most seconds of one ride or visit
	Seed    uint64
}

// SoakResult is what the process held after each round of a ride and a visit.
type SoakResult struct {
	Display  display.Kind `json:"display"`
	Renderer string       `json:"renderer"`
	Wall     float64      `json:"wall_s"`
	Rounds   []Resources  `json:"rounds"`
}

// Resources are all that could leak.
type Resources struct {
	Minutes    float64 `json:"simulated_min"` // so far
	Heap       float64 `json:"heap_mb"`
	RSS        float64 `json:"rss_mb"`
	Goroutines int     `json:"goroutines"`
	Handles    int     `json:"handles"`
	GLObjects  int     `json:"gl_objects"`
}

// Soak runs a Station as a console would, on records of its own. If anything
// grew, it gives both the result and an error.
func Soak(ctx context.Context, o SoakOptions) (*SoakResult, error) {
	const leastRounds = 3 // the first fills caches, and the last is compared with the second
	data, err := os.MkdirTemp("", "pedal-soak")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(data)
	store, err := record.Open(data)
	if err != nil {
		return nil, err
	}
	defer store.Close()
	station, result, began := session.OpenStation(store, o.Options), new(SoakResult), time.Now()
	defer station.Close()

	enough := func(simulated float64) bool {
		if o.Display == display.Headset {
			return time.Since(began).Minutes() >= o.Minutes
		}
		return simulated >= o.Minutes
	}
	for round, minutes := 0, 0.0; !enough(minutes) || round < leastRounds; round++ {
		simulated := func(as ...string) session.Options {
			return session.Options{Simulated: as[round%len(as)], Seed: o.Seed + uint64(round), Seconds: o.Each}
		}
		for _, request := range []session.Request{
			ride.Options{Options: simulated(string(ridesim.Perfect), string(ridesim.Forgetful))},
			shop.Options{Options: simulated(string(shopsim.WithBasket), string(shopsim.WithCart)), Exposure: new(exposure.UsualExposure())},
		} {
			if err := station.Start(ctx, request); err != nil {
				return nil, err
			}
			seconds, err := attend(ctx, station)
			if err != nil {
				return nil, err
			}
			minutes += seconds / 60
		}
		last, _ := station.Latest() // one has just ended
		e := last.Equipment
		held := resourcesOf(e)
		held.Minutes, result.Display, result.Renderer = minutes, e.Info().Kind, e.Info().Renderer
		result.Rounds = append(result.Rounds, held)
		o.Tell(held.String())
	}
	result.Wall = time.Since(began).Seconds()
	return result, result.Rounds[len(result.Rounds)-1].grownFrom(result.Rounds[1])
}

// attend polls as the console's page does, speeds the session up if it can, and returns its length in seconds.
func attend(ctx context.Context, station *session.Station) (float64, error) {
	const every, timeScale = 125 * time.Millisecond, 64
	const pictureEvery = 40                                                    // turns; without a graphics card, each takes long
	_ = station.Obey(therapy.Order{Name: session.TimeScale, Value: timeScale}) // a headset refuses
	picture := image.NewRGBA(image.Rectangle{Max: render.GlimpseSize})
	for turn := 0; ctx.Err() == nil; turn++ {
		time.Sleep(every)
		switch live := station.State(0).Live; {
		case live.Stage == "over" && live.Warning != "":
			return 0, errors.New(live.Warning)
		case live.Stage == "over":
			return live.Clock, nil
		case live.Stage == "loading":
			turn = -1
		case turn%pictureEvery == 0:
			looking, stop := context.WithTimeout(ctx, time.Second)
			station.Preview(looking, picture) // the session may end first
			stop()
		}
	}
	return 0, errors.New("the soak was stopped before its end: let it finish, or ask for fewer --minutes")
}

func resourcesOf(e *equipment.Equipment) Resources {
	var memory runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only empties pools and runs finalisers
	runtime.ReadMemStats(&memory)
	return Resources{Heap: float64(memory.HeapAlloc) / 1e6, RSS: residentMB(), Goroutines: runtime.NumGoroutine(), Handles: openHandles(), GLObjects: e.Objects()}
}

func (h Resources) String() string {
	return fmt.Sprintf("%6.1f min: heap %.1f MB, resident %.0f MB, %d goroutines, %d handles, %d GL objects", h.Minutes, h.Heap, h.RSS, h.Goroutines, h.Handles, h.GLObjects)
}

func (h Resources) grownFrom(start Resources) error {
	const heapSlack = 8 // MB; the last visit's track is still held, and visits differ
	var grown []string
	note := func(what string, by float64) {
		if by > 0 {
			grown = append(grown, what)
		}
	}
	note("the heap", h.Heap-start.Heap-heapSlack)
	note("goroutines", float64(h.Goroutines-start.Goroutines))
	note("handles", float64(h.Handles-start.Handles))
	note("GL objects", float64(h.GLObjects-start.GLObjects))
	if grown == nil {
		return nil
	}
	return fmt.Errorf("%s grew between the second round and the last: something is kept that should not be", strings.Join(grown, " and "))
}

// WriteText prints it for people.
func (s *SoakResult) WriteText(w io.Writer) {
	fmt.Fprintf(w, "%d simulated rides and as many visits took %s, on the display %q with %s\n", len(s.Rounds), words.Duration(s.Wall), s.Display, cmp.Or(s.Renderer, "no renderer"))
	for _, round := range []int{0, 1, len(s.Rounds) - 1} {
		fmt.Fprintln(w, s.Rounds[round])
	}
}
