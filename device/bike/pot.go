package bike

const (
	potMax    = 1023
	potCentre = 512

	// A broken wire reads as one end of the range, or as noise. A hand can
	// reach an end too, but not in one line, and does not stay there.
	potLeap     = 150 // counts in one line: further than a hand can move
	potEnd      = 2   // counts from an end that count as being there
	longestLock = 8.0 // seconds at an end
	noisyLeaps  = 2.5 // leaps, of which one is forgotten each second
	mostLeaps   = 4.0 // so that a mended wire is soon trusted again
)

// wholePot is the calibration of a bike that has had none.
var wholePot = Handlebar{Left: 0, Centre: potCentre, Right: potMax, DeadZone: 12}

// pot turns the potentiometer's readings into steering.
type pot struct {
	calibration Handlebar

	steer  float64 // -1 to 1; 0 while broken
	broken bool

	last   int     // counts
	leaps  float64 // recent ones
	pinned float64 // seconds at an end
}

func newPot(calibration Handlebar) pot {
	return pot{calibration: calibration, last: int(calibration.Centre)}
}

func (p *pot) advance(seconds float64, counts int) {
	leapt := max(counts-p.last, p.last-counts) > potLeap
	p.last = counts
	p.leaps = max(0, p.leaps-seconds)
	if leapt {
		p.leaps = min(mostLeaps, p.leaps+1)
	}
	switch {
	case counts > potEnd && counts < potMax-potEnd:
		p.pinned = 0
	case leapt:
		p.pinned = longestLock
	default:
		p.pinned += seconds
	}

	noisy := p.leaps > noisyLeaps || p.broken && p.leaps > 1
	switch p.broken = noisy || p.pinned >= longestLock || p.calibration.beyond(float64(counts)); {
	case p.broken:
		p.steer = 0
	case !leapt: // a leap waits for the next line to bear it out
		p.steer = p.calibration.steer(float64(counts))
	}
}
