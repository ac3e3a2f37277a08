package scoring

import (
	"pedal/internal/therapy"
	"pedal/navigation/geom"
)

// A silence is a gap if the walker moved more metres than this in it.
const gapStep = 15

// silenceIn is the most seconds between a track's fixes that are not yet a gap.
func silenceIn(fixes []therapy.Sample) float64 {
	const least, most, overUsual = 10, 45, 4 // seconds; times the median interval
	var intervals []float64
	for i := 1; i < len(fixes); i++ {
		intervals = append(intervals, fixes[i].Clock-fixes[i-1].Clock)
	}
	if len(intervals) == 0 {
		return least
	}
	return geom.Clamp(overUsual*median(intervals), least, most)
}

// markGaps marks each fix that comes after a silence, and from somewhere else.
func markGaps(fixes []therapy.Sample) {
	silence := silenceIn(fixes)
	for i := 1; i < len(fixes); i++ {
		if fixes[i].Clock-fixes[i-1].Clock > silence && fixes[i].At.Dist(fixes[i-1].At.Vec) > gapStep {
			fixes[i].AfterGap = true
		}
	}
}

// withoutFreezes drops the repeats of a place that a track then leaps from. The receiver had no signal, so they are a gap.
func withoutFreezes(fixes []therapy.Sample) (kept []therapy.Sample) {
	first := 0 // the first of kept at its last place
	for _, fix := range fixes {
		if len(kept) > 0 && fix.At != kept[first].At {
			if last := kept[len(kept)-1]; fix.At.Dist(last.At.Vec) > max(gapStep, highestLimit*(fix.Clock-last.Clock)) {
				kept = kept[:first+1]
			}
			first = len(kept)
		}
		kept = append(kept, fix)
	}
	return kept
}

// spellsOf cuts a track at its gaps.
func spellsOf(fixes []therapy.Sample) (spells [][]therapy.Sample) {
	first := 0
	for i := range fixes {
		if i == len(fixes)-1 || fixes[i+1].AfterGap {
			spells, first = append(spells, fixes[first:i+1]), i+1
		}
	}
	return spells
}

// lone reports whether a spell has too few fixes to vouch for each other, or only repeats one.
func lone(spell []therapy.Sample) bool { return len(spell) <= 3 || lengthOf(spell) == 0 }

// withoutStrays drops lone fixes between two gaps, which a phone takes from a mast
// or Wi-Fi. A series of them is a sparse track, and loses only those that are out of pace.
func withoutStrays(fixes []therapy.Sample) (kept []therapy.Sample) {
	const overPace = 1.5
	spells, pace := spellsOf(fixes), paceOf(fixes)
	for i, spell := range spells {
		if i > 0 && i < len(spells)-1 && lone(spell) {
			from, to := kept[len(kept)-1], spells[i+1][0]
			detour := from.At.Dist(spell[0].At.Vec) + spell[len(spell)-1].At.Dist(to.At.Vec)
			if !lone(spells[i-1]) && !lone(spells[i+1]) || detour > overPace*pace*(to.Clock-from.Clock) {
				continue
			}
		}
		kept = append(kept, spell...)
	}
	return kept
}

// withoutCachedStart drops lone fixes before a track's first gap. A phone gives the last place that it knew until it has a signal.
func withoutCachedStart(fixes []therapy.Sample) []therapy.Sample {
	if spells := spellsOf(fixes); len(spells) > 1 && lone(spells[0]) && !lone(spells[1]) {
		return fixes[len(spells[0]):]
	}
	return fixes
}
