package audit

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"pedal/internal/testenv"
	"pedal/navigation/geom"
)

// habits are how some walkers, seen every 0.4 s, move and keep apart.
type habits struct{ speeds, gaps []float64 }

func (h *habits) see(before, now map[int]geom.Vec) {
	const interval, walking, near = 0.4, 0.5, 1.5 // seconds; m/s; metres
	for id, at := range now {
		if was, ok := before[id]; ok && at.Dist(was)/interval > walking {
			h.speeds = append(h.speeds, at.Dist(was)/interval)
		}
		gap := math.Inf(1)
		for other, there := range now {
			if other != id {
				gap = min(gap, at.Dist(there))
			}
		}
		if gap < near {
			h.gaps = append(h.gaps, gap)
		}
	}
}

func quantiles(values []float64) [3]float64 {
	slices.Sort(values)
	return [3]float64{values[len(values)/10], values[len(values)/2], values[len(values)*9/10]}
}

// The copy of the ETH square is left out: its clock runs fast, so that its walkers average 2.5 m/s.
func TestSpeedsAndSpacingFollowRealWalkers(t *testing.T) {
	var recorded, ours habits
	for _, name := range append(testenv.Data(t, "motion/crowds_*.txt"), testenv.Data(t, "motion/biwi_hotel.txt")...) {
		file, err := os.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		frames := map[float64]map[int]geom.Vec{}
		for lines := bufio.NewScanner(file); lines.Scan(); {
			var frame, id, x, y float64
			if _, err := fmt.Sscan(lines.Text(), &frame, &id, &x, &y); err != nil {
				t.Fatal(err)
			}
			if frames[frame] == nil {
				frames[frame] = map[int]geom.Vec{}
			}
			frames[frame][int(id)] = geom.V(x, y)
		}
		file.Close()
		for frame, now := range frames {
			recorded.see(frames[frame-10], now)
		}
	}

	s := start(t, millbrook(t), 250, 0, nil)
	var before map[int]geom.Vec
	for range 100 {
		s.wait(0.4)
		now := map[int]geom.Vec{}
		for _, person := range s.Scene.Snapshot().People {
			if person.Present {
				now[int(person.Seed)] = person.At
			}
		}
		ours.see(before, now)
		before = now
	}
	for name, pair := range map[string][2][]float64{"speed (m/s)": {recorded.speeds, ours.speeds}, "gap to a near neighbour (m)": {recorded.gaps, ours.gaps}} {
		want, got := quantiles(pair[0]), quantiles(pair[1])
		t.Logf("%s at 10, 50 and 90%%: recorded %.2f, ours %.2f", name, want, got)
		for i := range want {
			if math.Abs(got[i]-want[i]) > 0.25 {
				t.Errorf("%s: ours is %.2f, and the recorded %.2f", name, got, want)
			}
		}
	}
}
