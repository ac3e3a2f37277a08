package audio

import (
	"math"

	"pedal/assets/sounds"
	"pedal/navigation/geom"
)

const (
	// Rate is the samples in a second, for each ear, of all that is played or recorded.
	Rate = sounds.Rate
	// The frame is read once a block. Parameters are ramped across the block, so nothing clicks.
	blockSize = 256
	blockTime = float64(blockSize) / Rate
)

type block [blockSize][2]float32 // left, right

// path is how a sound reaches one ear.
type path struct {
	gain  float64
	delay float64 // seconds
	open  float64 // of a one-pole filter: 1 lets all through, less dulls
}

const (
	headDelay = 0.00066 // seconds from one ear round to the other
	// The far ear keeps this share of a sound from the side. It is generous,
	// since many riders hear with one ear only.
	farEarGain   = 0.45
	farEarOpen   = 0.35
	behindOpen   = 0.55
	dullingReach = 150 // metres of air that halve open
)

// paths places a cue by the cues that ears use: the far one hears it later,
// quieter and duller, and both hear it duller from behind or from far away.
func (e *ears) paths(c *cue) (paths [2]path) {
	gain := e.loudness(c)
	if gain == 0 {
		return [2]path{{open: 1}, {open: 1}}
	}
	toward := e.unturn.Rotate(e.toward(&c.Source))
	distance := float64(toward.Len())
	const headSize = 0.3 // nearer than this, a sound is less and less to one side
	right, behind := float64(toward.X())/max(distance, headSize), max(float64(toward.Z())/max(distance, headSize), 0)
	open := mix(1, behindOpen, behind) / (1 + distance/dullingReach)
	for ear, shadow := range [2]float64{max(right, 0), max(-right, 0)} {
		paths[ear] = path{gain * mix(1, farEarGain, shadow), headDelay * shadow, open * mix(1, farEarOpen, shadow)}
	}
	return paths
}

func mix(from, to, share float64) float64 { return from + (to-from)*share }

// approach moves a value for one block, most of the way in so many seconds.
func approach(value, target, seconds float64) float64 {
	return mix(value, target, min(3*blockTime/seconds, 1))
}

type role uint8

const (
	idle role = iota
	once
	looping
	speaking
)

// voice is a cue as it plays.
type voice struct {
	cue
	role     role
	fade     float64 // 0 to 1
	leaving  bool
	position float64 // in the clip's samples
	speed    float64
	paths    [2]path
	filtered [2]float32
}

const (
	// All in seconds.
	followTime = 0.04 // a source's moves, and the head's
	loopFade   = 0.4
	cutFade    = 0.04 // of a line cut short
)

func newVoice(c *cue, r role, e *ears, gain float64) voice {
	v := voice{cue: *c, role: r, fade: 1, speed: c.pitch(), paths: e.paths(c)}
	if r == looping {
		// Two cars must not sound as one, so each starts somewhere else.
		_, share := math.Modf(math.Abs(float64(c.id)) * math.Phi)
		v.fade, v.position = 0, share*float64(len(c.clip.Samples))
	}
	for ear := range v.paths {
		v.paths[ear].gain *= gain * v.fade
	}
	return v
}

// addTo plays the next block at a gain.
func (v *voice) addTo(out *block, e *ears, gain float64) {
	fadeStep := blockTime / cutFade
	if v.role == looping {
		fadeStep = blockTime / loopFade
	}
	if v.leaving {
		fadeStep = -fadeStep
	}
	v.fade = geom.Clamp(v.fade+fadeStep, 0, 1)
	v.speed = approach(v.speed, v.pitch(), followTime)

	step := v.speed * float64(v.clip.Rate) / Rate
	for ear, target := range e.paths(&v.cue) {
		from := v.paths[ear]
		v.paths[ear] = path{
			approach(from.gain, target.gain*gain*v.fade, followTime),
			approach(from.delay, target.delay, 2*followTime), approach(from.open, target.open, followTime),
		}
		v.reach(out, ear, from, step)
	}

	const silent = 1e-4
	length := float64(len(v.clip.Samples))
	v.position += step * blockSize
	if v.role == looping {
		v.position = math.Mod(v.position, length)
	}
	if v.position > length+blockSize || v.leaving && v.fade == 0 && v.paths[0].gain+v.paths[1].gain < silent {
		*v = voice{}
	}
}

// reach adds a block to one ear, as its path changes from what it was.
func (v *voice) reach(out *block, ear int, from path, step float64) {
	to, rate, samples := v.paths[ear], float64(v.clip.Rate), v.clip.Samples
	at := v.position - from.delay*rate
	if v.role == looping && v.Space == Around {
		at += float64(ear * len(samples) / 2) // different samples in each ear make it sound all around
	}
	step -= (to.delay - from.delay) * rate / blockSize
	gain, gainStep := float32(from.gain/math.MaxInt16), float32((to.gain-from.gain)/math.MaxInt16/blockSize)
	open, openStep, filtered := float32(from.open), float32((to.open-from.open)/blockSize), v.filtered[ear]
	for i := range out {
		whole := math.Floor(at)
		var a, b, c, d float32
		if n := int(whole); n >= 1 && n+2 < len(samples) {
			a, b, c, d = float32(samples[n-1]), float32(samples[n]), float32(samples[n+1]), float32(samples[n+2])
		} else {
			a, b, c, d = v.sample(n-1), v.sample(n), v.sample(n+1), v.sample(n+2)
		}
		t := float32(at - whole)
		value := b + t/2*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a))) // Catmull-Rom
		const offset = 1e-9                                      // keeps the filter out of denormal numbers, which are slow
		filtered += open * (value + offset - filtered)
		out[i][ear] += filtered * gain
		at, gain, open = at+step, gain+gainStep, open+openStep
	}
	v.filtered[ear] = filtered
}

// sample reads beyond the clip's ends too.
func (v *voice) sample(n int) float32 {
	samples := v.clip.Samples
	if v.role == looping {
		n = (n + len(samples)) % len(samples)
	} else if n < 0 || n >= len(samples) {
		return 0
	}
	return float32(samples[n])
}
