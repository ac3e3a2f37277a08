package bike

import "math"

const (
	potMax    = 1023
	potCentre = 512
	potSlack  = 12 // counts each side of the centre that mean straight ahead

	// A broken wire reads as one end of the range, or as noise. A hand can
	// reach an end too, but not in one line, and does not stay there.
	potLeap     = 150 // counts in one line: further than a hand can move
	potEnd      = 2   // counts from an end that count as being there
	longestLock = 8.0 // seconds at an end
	noisyLeaps  = 2.5 // leaps, of which one is forgotten each second
	mostLeaps   = 4.0 // so that a mended wire is soon trusted again
)

// handlebar turns the potentiometer's readings into steering.
type handlebar struct {
	steer  float64 // -1 to 1; 0 while broken
	broken bool

	last   int     // counts
	leaps  float64 // recent ones
	pinned float64 // seconds at an end
}

func centredHandlebar() handlebar { return handlebar{last: potCentre} }

func (h *handlebar) advance(seconds float64, counts int) {
	leapt := max(counts-h.last, h.last-counts) > potLeap
	h.last = counts
	h.leaps = max(0, h.leaps-seconds)
	if leapt {
		h.leaps = min(mostLeaps, h.leaps+1)
	}
	switch {
	case counts > potEnd && counts < potMax-potEnd:
		h.pinned = 0
	case leapt:
		h.pinned = longestLock
	default:
		h.pinned += seconds
	}

	noisy := h.leaps > noisyLeaps || h.broken && h.leaps > 1
	switch h.broken = noisy || h.pinned >= longestLock; {
	case h.broken:
		h.steer = 0
	case !leapt: // a leap waits for the next line to bear it out
		offset := float64(counts - potCentre)
		travel := max(0, math.Abs(offset)-potSlack) / (potMax - potCentre - potSlack)
		h.steer = math.Copysign(min(1, travel), offset)
	}
}
