package main

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/creack/pty"

	"pedal/internal/record"
	"pedal/internal/scene/ride"
	"pedal/internal/therapy"
)

// firstRide is what has been saved so far of a data folder's first ride.
func firstRide(data string) *therapy.Track {
	if store, err := record.Open(data); err == nil {
		defer store.Close()
		if track, err := store.Track(1); err == nil {
			return track
		}
	}
	return new(therapy.Track)
}

func logged(data string, kind therapy.EventKind, detail string) bool {
	return slices.ContainsFunc(firstRide(data).Events, func(e therapy.Event) bool { return e.Kind == kind && e.Detail == detail })
}

func ridden(data string) float64 {
	samples := firstRide(data).Samples
	if len(samples) == 0 {
		return 0
	}
	return samples[0].At.Dist(samples[len(samples)-1].At.Vec)
}

func TestSerialBikeMovesTheRiderUntilItFallsSilent(t *testing.T) {
	t.Parallel()
	board, port, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer board.Close()
	defer port.Close()
	data := t.TempDir()
	riding := program(t, data, "ride", "--json", "--phase", "explore", "--display", "none", "--bike", port.Name()).start()

	began := time.Now()
	eventually(t, "moved", func() bool {
		ms := time.Since(began).Milliseconds()
		body, sum := fmt.Sprintf("PDL,%d,%d,500000,512,0,0", ms, ms/500), byte(0)
		for _, b := range []byte(body) {
			sum ^= b
		}
		fmt.Fprintf(board, "$%s*%02X\r\n", body, sum)
		return ridden(data) > 1
	})
	eventually(t, "paused for the bike", func() bool {
		events := firstRide(data).Events
		events = slices.DeleteFunc(events, func(e therapy.Event) bool { return e.Kind != therapy.Paused && e.Kind != therapy.Resumed })
		return len(events) > 0 && events[len(events)-1].Detail == "bike"
	})
	stopped := firstRide(data).Samples
	time.Sleep(500 * time.Millisecond)

	riding.Process.Signal(os.Interrupt)
	result := decoded[ride.Result](t, riding.succeeds())
	if clock := stopped[len(stopped)-1].Clock; result.Distance < 1 || *result.Duration > clock+0.1 {
		t.Errorf("it fell silent at %.2f s, and the ride gave %s", clock, &riding.stdout)
	}
}
