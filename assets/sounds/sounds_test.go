package sounds

import (
	"math"
	"slices"
	"testing"
)

func loudest(samples []int16, window int) (decibels float64) {
	decibels = math.Inf(-1)
	for start := 0; start+window <= len(samples); start += window / 8 {
		energy := 0.0
		for _, s := range samples[start : start+window] {
			energy += float64(s) * float64(s)
		}
		decibels = max(decibels, 10*math.Log10(energy/float64(window)/math.MaxInt16/math.MaxInt16))
	}
	return decibels
}

func TestEachSoundHasItsLevelAndCleanEnds(t *testing.T) {
	for sound := range Count {
		t.Run(sound.String(), func(t *testing.T) {
			s := All()[sound].Samples
			if got, want := loudest(s, Rate/10), recipes[sound].level; math.Abs(got-want) > 1 {
				t.Errorf("at %.1f dB, want %v", got, want)
			}
			first, last := float64(s[0]), float64(s[len(s)-1])
			if sound < Wind {
				if math.Abs(first) > 2 || math.Abs(last) > 2 {
					t.Errorf("starts at %v and ends at %v, which would click", first, last)
				}
				return
			}
			steps := 0.0
			for i := range s[1:] {
				steps += math.Abs(float64(s[i+1]) - float64(s[i]))
			}
			if usual := steps / float64(len(s)); math.Abs(first-last) > 4*usual {
				t.Errorf("the seam jumps by %v, and the usual step is %.0f", first-last, usual)
			}
			if seam := loudest(slices.Concat(s[len(s)-Rate/20:], s[:Rate/20]), Rate/10); seam < recipes[sound].level-12 {
				t.Errorf("the seam dips to %.1f dB", seam)
			}
		})
	}
}

func TestSoundsAreTheSameEachTime(t *testing.T) {
	if !slices.Equal(jar(), jar()) {
		t.Error("two jars differ")
	}
}

func TestLevelNeverClips(t *testing.T) {
	click := make([]float64, Rate)
	click[100] = 1
	if peak := slices.Max(Level(click, Rate, -3)); peak < 20000 || peak > 30000 {
		t.Errorf("peak %d", peak)
	}
	if slices.Max(Level(make([]float64, 10), Rate, -3)) != 0 {
		t.Error("silence was made louder")
	}
}

func TestTheWalkSignalBeepsAndLoopsCleanly(t *testing.T) {
	s := WalkSignal().Samples
	if level, seam := loudest(slices.Concat(s, s), Rate/10), int(s[0])-int(s[len(s)-1]); math.Abs(level+27) > 2.5 || max(seam, -seam) > 50 || s[len(s)/2] != 0 {
		t.Errorf("at %.1f dB, with a jump of %d at the seam and %d between beeps", level, seam, s[len(s)/2])
	}
}
