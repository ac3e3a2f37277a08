package scoring

import (
	"slices"

	"pedal/internal/therapy"
	"pedal/navigation/geom"
)

// A silence of more seconds than this may be a rest, or a clock that was put forward.
const longestSilence = 10 * 60

// doubtAbout says why the first seconds of a track cannot be trusted as a walk, or is empty.
func doubtAbout(track *therapy.Track, seconds float64) string {
	const fewestFixes, widestSpacing = 4, 150 // metres on average
	fixes := track.Samples
	if end := slices.IndexFunc(fixes, func(fix therapy.Sample) bool { return fix.Clock > seconds }); end >= 0 {
		fixes = fixes[:end+1]
	}
	switch {
	case len(fixes) < fewestFixes || lengthOf(fixes) > widestSpacing*float64(len(fixes)-1):
		return "too few fixes to show the way taken"
	case track.Untimed:
		return ""
	case fallsSilent(fixes, seconds):
		return "no fix for over 10 minutes, or the clock was put forward"
	case outrunsWalker(fixes) || clockSticks(fixes):
		return "partly too fast: a vehicle, or the clock was put back"
	}
	return ""
}

func fallsSilent(fixes []therapy.Sample, until float64) bool {
	for i := 1; i < len(fixes); i++ {
		if min(fixes[i].Clock, until)-fixes[i-1].Clock > longestSilence {
			return true
		}
	}
	return false
}

// outrunsWalker reports whether a part of a track is too fast for the rest, or for a gentle cyclist.
func outrunsWalker(fixes []therapy.Sample) bool {
	const (
		stride       = 50   // metres, over which noise adds little speed
		run, cycling = 4, 8 // m/s
		mostShare    = 0.05 // of the ground covered
	)
	limit := geom.Clamp(limitOverPace*paceOf(fixes), run, cycling)
	from, fast := fixes[0], 0.0
	for _, fix := range fixes {
		if step := fix.At.Dist(from.At.Vec); step >= stride {
			if step > limit*(fix.Clock-from.Clock) {
				fast += step
			}
			from = fix
		}
	}
	return fast > mostShare*groundOf(fixes, stride)
}

// clockSticks reports whether a track goes on in no time, as it does where its times were out of order.
func clockSticks(fixes []therapy.Sample) bool {
	const moved = 20 // metres
	from := fixes[0]
	for _, fix := range fixes {
		if fix.Clock != from.Clock {
			from = fix
		} else if fix.At.Dist(from.At.Vec) > moved {
			return true
		}
	}
	return false
}
