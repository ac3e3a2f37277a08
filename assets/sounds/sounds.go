package sounds

import (
	"math"
	"sync"
)

// Rate is the samples in a second of every sound made here.
const Rate = 44100

// Clip is a sound in one channel. It is never changed once made.
type Clip struct {
	Samples []int16
	Rate    int     // samples a second
	Near    float64 // metres within which it is at its full level
	Reach   float64 // metres beyond which it is not heard
}

// Seconds is the clip's length.
func (c *Clip) Seconds() float64 { return float64(len(c.Samples)) / float64(c.Rate) }

// Sound names a clip.
type Sound uint8

const (
	Praise Sound = iota
	Bell
	Blackbird
	Tit
	Dove
	Footstep
	Beep
	Jar
	Announcement

	// From here on, each ends where it begins.
	Wind
	Tyres
	Water
	Fountain
	Murmur
	Car
	Cart

	Count
)

var recipes = [Count]struct {
	name        string
	make        func() wave
	level       float64 // see Level; speech is at -14
	near, reach float64
}{
	Praise:       {"praise", praise, -23, 4, 30},
	Bell:         {"bell", bell, -20, 45, 300},
	Blackbird:    {"blackbird", blackbird, -25, 14, 60},
	Tit:          {"tit", tit, -29, 14, 60},
	Dove:         {"dove", dove, -26, 14, 60},
	Footstep:     {"footstep", footstep, -36, 1.5, 14},
	Beep:         {"beep", beep, -27, 2, 40},
	Jar:          {"jar", jar, -17, 4, 80},
	Announcement: {"announcement", announcement, -22, 10, 200},
	Wind:         {"wind", wind, -43, 10, 100},
	Tyres:        {"tyres", tyres, -39, 2, 20},
	Water:        {"water", water, -32, 6, 45},
	Fountain:     {"fountain", fountain, -28, 4, 45},
	Murmur:       {"murmur", murmur, -27, 5, 40},
	Car:          {"car", car, -26, 4, 70},
	Cart:         {"cart", cart, -31, 1.5, 20},
}

func (s Sound) String() string { return recipes[s].name }

// All is every clip. The first call makes them, so it has no place in a frame.
var All = sync.OnceValue(func() *[Count]Clip {
	var clips [Count]Clip
	var making sync.WaitGroup
	for sound, recipe := range recipes {
		making.Go(func() {
			clips[sound] = Clip{Level(recipe.make(), Rate, recipe.level), Rate, recipe.near, recipe.reach}
		})
	}
	making.Wait()
	return &clips
})

// Level scales samples so that their loudest tenth of a second has an RMS of so
// many decibels of full scale, or as near to that as their peak allows.
func Level(samples []float64, rate int, decibels float64) []int16 {
	const highestPeak = 0.9
	window := rate / 10
	var energy, loudest, peak float64
	for i, s := range samples {
		energy += s * s
		if i >= window {
			energy -= samples[i-window] * samples[i-window]
		}
		loudest, peak = max(loudest, energy), max(peak, math.Abs(s))
	}
	levelled := make([]int16, len(samples))
	if peak == 0 {
		return levelled
	}
	gain := min(math.Pow(10, decibels/20)/math.Sqrt(loudest/float64(window)), highestPeak/peak)
	for i, s := range samples {
		levelled[i] = int16(math.Round(s * gain * math.MaxInt16))
	}
	return levelled
}
