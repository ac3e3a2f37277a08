package ridesim

import (
	"math"
	"testing"

	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/internal/testenv"
	"pedal/internal/testenv/sketch"
	"pedal/navigation/route"
)

// byButtons rides at full pedalling, pressing what press says, until it is done.
func byButtons(t *testing.T, b *bicycle, h *buttonSteering, seconds float64, press func() (action.Buttons, bool)) bool {
	t.Helper()
	return ride(t, b, seconds, func() (action.State, bool) {
		pressed, done := press()
		return h.steer(b.Body, action.State{Speed: 8, Pressed: pressed}), done
	})
}

func TestButtonsChooseAtJunctionsAndNothingElseDoes(t *testing.T) {
	const left, right = action.TurnLeft, action.TurnRight
	// A side street to the north, a crossroads, then a T.
	in := sketch.Draw(t, sketch.Street(-100, 0, -50, 0, 0, 0, 60, 0), sketch.Street(-50, 0, -50, -200),
		sketch.Street(0, -200, 0, 0, 0, 200), sketch.Street(60, -200, 60, 0, 60, 200))
	for name, c := range map[string]struct {
		presses map[int]action.Buttons // by second
		x, side float64                // the street that it ends in
	}{
		"left at once":                {map[int]action.Buttons{1: left}, -50, -1},
		"right waits for a right":     {map[int]action.Buttons{1: right}, 0, 1},
		"cancelled, it waits at a T":  {map[int]action.Buttons{1: left, 3: right}, 55, 0},
		"and goes on when it is told": {map[int]action.Buttons{55: right}, 60, 1},
	} {
		b, steps := mount(in, -90, 0, east), 0
		byButtons(t, b, newButtonSteering(in.Ways, b.Body, b.comfort), 70, func() (pressed action.Buttons, done bool) {
			if steps++; steps%sim.Rate == 0 {
				pressed = c.presses[steps/sim.Rate]
			}
			return pressed, math.Abs(b.At.Z) > 20
		})
		if math.Abs(b.At.X-c.x) > 3 || math.Abs(b.At.Z-20*c.side) > 1 {
			t.Errorf("%s: ended at %v", name, b.At)
		}
	}

	b, pressed := mount(in, -20, 0, east), left|right
	h := newButtonSteering(in.Ways, b.Body, b.comfort)
	if !byButtons(t, b, h, 30, func() (now action.Buttons, done bool) {
		now, pressed = pressed, 0
		return now, b.At.X < -40
	}) {
		t.Errorf("both buttons did not turn it round: at %v", b.At)
	}
	if count := testing.AllocsPerRun(10, func() { h.steer(b.Body, action.State{Speed: 1}) }); count != 0 {
		t.Errorf("a step allocates %v times", count)
	}
}

// bestSignal is the one that keeps nearest to the route: that of a rider who knows the way.
func bestSignal(h *buttonSteering, body sim.Body, r *route.Route, along float64) sim.Side {
	const sight, change = 24, 3 // metres: ahead, and that a change of mind must gain
	trial, best, least := *h, h.at.signal, math.Inf(1)
	for _, side := range []sim.Side{h.at.signal, 0, signalLeft, signalRight} {
		trial.at.signal = side
		end, _ := trial.ahead(body.At.Vec, sight)
		if miss := end.Dist(r.At(along + sight).Vec); miss < least-change {
			best, least = side, miss
		}
	}
	return best
}

// Two buttons cannot say every way: across a square, or the second of two lefts.
func TestButtonsRideMostRealJunctions(t *testing.T) {
	testenv.LongOnly(t)
	junctions, misses := 0, 0
	sketch.EachReal(t, func(t *testing.T, in sketch.Town, planned []*route.Route) {
		for _, r := range planned {
			junctions += len(r.Choices)
			// After a miss, the rider is set down a little further on.
			for along := 0.0; along < r.Length()-route.ArrivalRadius; {
				b := &bicycle{Body: sim.Body{At: r.At(along), Heading: r.Heading(along, along+4)}, road: road{town: in.Town, streets: in.Ways}, comfort: sim.DefaultComfort()}
				h, follower, off := newButtonSteering(in.Ways, b.Body, b.comfort), r.FollowFrom(along), 0.0
				byButtons(t, b, h, 2*r.Expected(), func() (action.Buttons, bool) {
					fix := follower.Move(b.At)
					if off = fix.Off; off <= 0 {
						along = max(along, fix.Along)
					}
					h.at.signal = bestSignal(h, b.Body, r, fix.Along)
					return 0, off > 20 || along >= r.Length()-route.ArrivalRadius
				})
				if along < r.Length()-route.ArrivalRadius {
					_, free := h.ahead(b.At.Vec, 2*waitBack)
					t.Logf("missed at %.0f of %.0f m, %.0f m off, at %.1f m/s; waiting: %v", along, r.Length(), off, b.Speed, free < 2*waitBack)
					misses, along = misses+1, along+30
				}
			}
		}
	})
	t.Logf("%d misses in %d junctions", misses, junctions)
	if misses*10 > junctions {
		t.Error("that is more than one in ten")
	}
}
