package display

import (
	"time"

	"pedal/internal/profile"
)

// steadyPeriod is the length of a frame that no screen sets.
const steadyPeriod = time.Second / 90

// clock gives each frame its time. A timer or a runtime may set the pace, and
// they may take turns, yet the time never goes back or leaps.
type clock struct {
	watch *profile.Stopwatch

	now     time.Duration // of the latest frame
	elapsed time.Duration // since the frame before

	ticked    time.Time // when the latest frame began
	due       time.Time // when the timer lets the next begin
	predicted time.Duration
}

// doubtAfter is how far a runtime's step may differ from the wall clock's
// before we take it for a fault, or for a new session with a new epoch.
const doubtAfter = 50 * time.Millisecond

// skip moves on by one period, however long that really took.
func (c *clock) skip(period time.Duration) {
	c.now, c.elapsed = c.now+period, period
}

// wait sleeps until a period after the last frame was due, and moves on by the
// time that passed. After a late frame it does not hurry to catch up.
func (c *clock) wait(period time.Duration) {
	woke := time.Now()
	if c.due.After(woke) {
		sleep(c.due.Sub(woke))
		woke = c.due
	}
	now := time.Now()
	c.watch.Start(max(now.Sub(woke), 0))
	if c.due = c.due.Add(period); c.due.Before(now) {
		c.due = now.Add(period)
	}
	c.skip(c.tick(now))
}

// follow moves on as a runtime's predicted display time did. That is evener
// than the moments at which this thread happens to wake.
func (c *clock) follow(predicted time.Duration, now time.Time) {
	step, real := predicted-c.predicted, c.tick(now)
	if step <= 0 || (step-real).Abs() > doubtAfter {
		step = real
	}
	c.predicted = predicted
	c.skip(step)
}

func (c *clock) tick(now time.Time) (passed time.Duration) {
	if !c.ticked.IsZero() {
		passed = now.Sub(c.ticked)
	}
	c.ticked = now
	return passed
}
