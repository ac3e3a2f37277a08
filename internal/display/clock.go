package display

import (
	"time"

	"pedal/internal/profile"
)

// defaultPeriod is the length of a frame when no screen sets the rate.
const defaultPeriod = time.Second / 90

// clock gives each frame its time. The time never goes back or jumps, even when
// pacing passes between our timer and the OpenXR runtime.
type clock struct {
	watch *profile.Stopwatch

	now     time.Duration // of the latest frame
	elapsed time.Duration // since the frame before

	began     time.Time     // wall time at which the latest frame began
	due       time.Time     // wall time at which the timer lets the next begin
	predicted time.Duration // the runtime's display time for the latest frame
}

// maxDrift is how far a runtime's step may differ from the wall clock's. More
// means a fault, or a new session with a new epoch.
const maxDrift = 50 * time.Millisecond

// advance adds one period to the time, however long the frame really took.
func (c *clock) advance(period time.Duration) {
	c.now, c.elapsed = c.now+period, period
}

// wait sleeps until a period after the last frame was due, and advances by the
// time that passed. After a late frame it does not hurry to catch up.
func (c *clock) wait(period time.Duration) {
	woke := time.Now()
	if c.due.After(woke) {
		sleep(c.due.Sub(woke))
		woke = c.due
	}
	now := time.Now()
	c.watch.Start(max(now.Sub(woke), 0))
	c.due = c.due.Add(period)
	if c.due.Before(now) {
		c.due = now.Add(period)
	}
	c.advance(c.tick(now))
}

// follow advances as far as the runtime's predicted display time did, which has
// less jitter than the moments at which this thread wakes.
func (c *clock) follow(predicted time.Duration, now time.Time) {
	step, wall := predicted-c.predicted, c.tick(now)
	if step <= 0 || (step-wall).Abs() > maxDrift {
		step = wall
	}
	c.predicted = predicted
	c.advance(step)
}

// tick marks the start of a frame, and returns the wall time since the last.
func (c *clock) tick(now time.Time) (passed time.Duration) {
	if !c.began.IsZero() {
		passed = now.Sub(c.began)
	}
	c.began = now
	return passed
}
