package app

import (
	"math/rand/v2"
	"testing"
	"time"

	"pedal/internal/profile"
	"pedal/render"
)

// card is a GPU that answers three frames late, behind a screen of 90 Hz.
type card struct {
	governor
	dice    *rand.Rand
	now     time.Duration
	pending [3]profile.GPUFrame

	lastMiss time.Duration
	changes  int
}

const refresh = time.Second / 90

// draw runs for a while with frames that cost some milliseconds, give or take 8%.
func (c *card) draw(length time.Duration, cost func(render.Quality) float64) {
	c.changes = 0
	for end := c.now + length; c.now < end; {
		took := time.Duration(cost(c.quality()) * (0.92 + 0.16*c.dice.Float64()) * float64(time.Millisecond))
		f, before := profile.Frame{Period: refresh, Ended: c.now, GPU: c.pending[0]}, c.level
		copy(c.pending[:], c.pending[1:])
		c.pending[2] = profile.GPUFrame{Issued: c.now, Passes: [profile.PassCount]time.Duration{took}}
		c.follow(&f)
		if c.level != before {
			c.changes++
		}
		c.now += took.Truncate(refresh) + refresh
		if took > refresh {
			c.lastMiss = c.now
		}
	}
}

// costing is a scene of so many milliseconds at its best, of which a share is for pixels.
func costing(ms, pixels float64) func(render.Quality) float64 {
	return func(q render.Quality) float64 {
		return ms * (pixels*float64(q.Resolution*q.Resolution) + (1-pixels)*float64(0.5+0.25*q.Shadows+0.25*q.Detail))
	}
}

func TestTheGovernorRegainsTheRateWithinASecondAndHoldsSteady(t *testing.T) {
	for ms := 10.0; ms <= 22; ms += 0.5 {
		for _, pixels := range []float64{0.6, 0.8, 1} {
			c := &card{dice: rand.New(rand.NewPCG(1, 2))}
			c.draw(10*time.Second, costing(8, pixels))
			if c.changes > 0 {
				t.Fatalf("a card that is fast enough was governed")
			}
			delayed := c.now
			c.draw(time.Second, costing(ms, pixels))
			c.draw(10*time.Minute, costing(ms, pixels))
			if c.lastMiss > delayed+time.Second || c.changes > 2 {
				t.Errorf("at %g ms, %g for pixels: the last miss came after %v, and %d changes after the first second", ms, pixels, c.lastMiss-delayed, c.changes)
			}
			c.draw(time.Minute, costing(6, pixels))
			if c.level != 0 {
				t.Errorf("at %g ms, %g for pixels: a minute after the delay went, it is on rung %d", ms, pixels, c.level)
			}
		}
	}
}

func TestTheGovernorStopsTryingARungThatFails(t *testing.T) {
	c := &card{dice: rand.New(rand.NewPCG(1, 2))}
	cliff := func(q render.Quality) float64 { // as when the card's memory runs out
		if q.Resolution > 0.85 {
			return 14
		}
		return 4
	}
	c.draw(3*time.Minute, cliff)
	c.draw(10*time.Minute, cliff)
	if c.changes > 8 {
		t.Errorf("%d changes in ten minutes", c.changes)
	}
}

func TestTheGovernorIgnoresASlowFrameNowAndThen(t *testing.T) {
	c, frame := &card{dice: rand.New(rand.NewPCG(1, 2))}, 0
	c.draw(time.Minute, func(render.Quality) float64 {
		if frame++; frame%20 < 2 {
			return 40
		}
		return 6
	})
	if c.changes > 0 {
		t.Errorf("%d changes", c.changes)
	}
}
