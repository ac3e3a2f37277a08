package scoring

import (
	"math"
	"slices"

	"pedal/internal/therapy"
	"pedal/navigation/geom"
)

// Speeds are in m/s. The limit for a track is a multiple of its usual pace,
// and lies between a run and a fast bicycle.
const (
	limitOverPace             = 3
	lowestLimit, highestLimit = 5, 15
	walkingSpeed              = 1.25
)

// trueFixes drops the fixes that nobody could have reached, and marks the gaps between the rest.
func trueFixes(fixes []therapy.Sample, untimed bool) []therapy.Sample {
	if untimed {
		return withoutSpikes(fixes)
	}
	fixes = withoutFreezes(reachable(fixes))
	markGaps(fixes)
	return withoutStrays(fixes)
}

// paceOf is the median speed while on the move.
func paceOf(fixes []therapy.Sample) float64 {
	const span, moving = 10, 0.3 // seconds over which speed shows through noise; m/s
	var speeds []float64
	for from, to := 0, 1; to < len(fixes); to++ {
		if dt := fixes[to].Clock - fixes[from].Clock; dt >= span {
			if speed := fixes[to].At.Dist(fixes[from].At.Vec) / dt; speed > moving {
				speeds = append(speeds, speed)
			}
			from = to
		}
	}
	if len(speeds) == 0 {
		return walkingSpeed
	}
	return median(speeds)
}

// reachable cuts a track into runs at each step of impossible speed, and keeps
// the chain of runs that covers most ground, less the metres that it must jump.
// So a stale start or a burst of wild fixes goes, and both sides of a receiver's
// small correction or of a bus ride stay.
func reachable(fixes []therapy.Sample) (kept []therapy.Sample) {
	const (
		leastSlack, slackOverScatter = 5, 6 // metres that noise may add to a step
		dearestJump                  = 100  // metres
		lookBack                     = 64   // runs, which bounds the work
	)
	limit := geom.Clamp(limitOverPace*paceOf(fixes), lowestLimit, highestLimit)
	slack := max(leastSlack, slackOverScatter*scatterOf(fixes))
	// A receiver with no signal may repeat its last place, so a step can have begun at the first repeat.
	since := make([]float64, len(fixes))
	for i, fix := range fixes {
		since[i] = fix.Clock
		if i > 0 && fix.At == fixes[i-1].At {
			since[i] = since[i-1]
		}
	}
	jump := func(from, to int) float64 {
		return max(fixes[to].At.Dist(fixes[from].At.Vec)-limit*(fixes[to].Clock-since[from])-slack, 0)
	}

	type run struct {
		first, last int
		before      int     // the run before it in the best chain that it ends, or -1
		worth       float64 // of that chain
	}
	var runs []run
	silence := silenceIn(fixes) // it ends a run too, or a wild fix beside a gap would pass with the run beyond
	best := 0
	for first := 0; first < len(fixes); {
		r := run{first: first, last: first, before: -1}
		for r.last+1 < len(fixes) && jump(r.last, r.last+1) == 0 && fixes[r.last+1].Clock-fixes[r.last].Clock <= silence {
			r.last++
		}
		follow := func(i int) {
			if worth := runs[i].worth - min(jump(runs[i].last, first), dearestJump); worth > r.worth {
				r.before, r.worth = i, worth
			}
		}
		for i := max(len(runs)-lookBack, 0); i < len(runs); i++ {
			follow(i)
		}
		if best < len(runs) {
			follow(best)
		}
		r.worth += 1 + groundOf(fixes[first:r.last+1], slack)
		runs, first = append(runs, r), r.last+1
		if r.worth >= runs[best].worth {
			best = len(runs) - 1
		}
	}
	for i := best; i >= 0 && i < len(runs); i = runs[i].before {
		for _, fix := range slices.Backward(fixes[runs[i].first : runs[i].last+1]) {
			kept = append(kept, fix)
		}
	}
	slices.Reverse(kept)
	return kept
}

// groundOf is a track's length in strides of some metres, which the noise of standing still does not add to.
func groundOf(fixes []therapy.Sample, stride float64) (metres float64) {
	from := fixes[0].At
	for _, fix := range fixes {
		if step := fix.At.Dist(from.Vec); step >= stride {
			from, metres = fix.At, metres+step
		}
	}
	return metres
}

// withoutSpikes is for a track with no times, and so no speeds. It drops a lone
// fix far from a close-set line. A drawn track has no such line, and keeps its corners.
func withoutSpikes(fixes []therapy.Sample) (kept []therapy.Sample) {
	const closeSet = 12 // metres
	apart := func(i, j int) float64 { return fixes[i].At.Dist(fixes[j].At.Vec) }
	for i, fix := range fixes {
		spike := i >= 2 && i < len(fixes)-2 && min(apart(i-1, i), apart(i, i+1)) > blunder &&
			max(apart(i-2, i-1), apart(i-1, i+1), apart(i+1, i+2)) < closeSet
		if !spike {
			kept = append(kept, fix)
		}
	}
	return kept
}

// steadied is a track as it was walked: smoothed, and still where the walker stood.
func steadied(fixes []therapy.Sample) (steady []therapy.Sample, noisy bool) {
	const radius, shortestStay = 12, 60 // metres and seconds: slower than anyone walks
	steady, noisy = denoise(fixes)
	steady = slices.Clone(steady)
	for first := 0; first < len(steady); {
		last := first
		var sum geom.Vec // of places, each times the seconds spent there
		for last+1 < len(steady) && steady[last+1].At.Dist(steady[first].At.Vec) < radius {
			last++
			sum = sum.Add(steady[last].At.Scale(steady[last].Clock - steady[last-1].Clock))
		}
		seconds := steady[last].Clock - steady[first].Clock
		if seconds < shortestStay {
			first += 1 + (last-first)/8 // close-set fixes need not each be tried
			continue
		}
		place, left := sum.Scale(1/seconds), last-1
		for left > first && steady[left].At.Dist(place) > radius/3 { // the first steps away
			left--
		}
		for i := first + 1; i <= left; i++ {
			steady[i].At.Vec = place
		}
		first = last
	}
	return steady, noisy
}

// scatterOf estimates the noise on each axis, in metres. For white noise, a
// fix's median distance from the chord of its neighbours is 0.83 σ.
func scatterOf(fixes []therapy.Sample) float64 {
	if len(fixes) <= noiseSpan {
		return 0
	}
	var asides []float64
	for i := 1; i < len(fixes)-1; i++ {
		before, here, after := fixes[i-1].At, fixes[i].At, fixes[i+1].At
		if here != before { // a receiver that repeats itself shows no noise
			asides = append(asides, math.Abs(after.Sub(before.Vec).Unit().Cross(here.Sub(before.Vec))))
		}
	}
	if len(asides) == 0 {
		return 0
	}
	return median(asides) / 0.83
}

// lengthOf is in metres.
func lengthOf(fixes []therapy.Sample) (length float64) {
	for i := 1; i < len(fixes); i++ {
		length += fixes[i].At.Dist(fixes[i-1].At.Vec)
	}
	return length
}
