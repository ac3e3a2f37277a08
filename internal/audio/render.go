package audio

import "math"

const (
	mostVoices = 64
	keptVoices = 4 // for speech alone

	ducked  = 0.3 // the gain of all else under speech
	ceiling = 0.95

	// All in seconds.
	duckTime   = 0.1
	unduckTime = 1.0
	pauseTime  = 0.5
	// With no frame for this long, the session is over or stuck, and all but speech fades.
	patience     = 0.3
	limitRelease = 0.5
)

// renderer turns frames into blocks of samples.
type renderer struct {
	frame  frame
	waited float64 // since the last frame
	voices [mostVoices]voice

	duck     float64 // 0 to 1
	presence float64 // 0 in a pause
	// The limiter holds back one block, to see a peak coming.
	held     block
	heldPeak float32
	cut      float32 // 1 less its gain
}

// take starts and stops voices to match a frame.
func (r *renderer) take(f *frame) {
	shot, said := r.frame.shot, r.frame.said
	if f.from != r.frame.from {
		shot, said = 0, 0
		for i := range r.voices {
			r.voices[i].leaving = true
		}
	}
	r.frame, r.waited = *f, 0

	var playing [mostLoops]bool
	for i := range r.voices {
		switch v := &r.voices[i]; {
		case v.role == speaking && f.said != said:
			v.leaving = true
		case v.role == speaking && !v.leaving:
			v.Source = f.line.Source
		case v.role == looping:
			v.leaving = true
			for j, c := range f.loops[:f.looping] {
				if c.clip == v.clip && c.id == v.id && !playing[j] {
					v.Source, v.leaving, playing[j] = c.Source, false, true
					break
				}
			}
		}
	}

	if f.said != said && f.line.clip != nil {
		r.start(r.voices[:], &f.line, speaking)
	}
	for shot = max(shot, f.shot-MostShots); shot < f.shot && !f.paused; shot++ {
		r.start(r.voices[keptVoices:], &f.shots[shot%MostShots], once)
	}
	for j := range f.looping {
		if !playing[j] {
			r.start(r.voices[keptVoices:], &f.loops[j], looping)
		}
	}
}

// start does nothing if all the voices are busy: one more would not be missed.
func (r *renderer) start(among []voice, c *cue, as role) {
	for i := range among {
		if among[i].role == idle {
			among[i] = newVoice(c, as, &r.frame.ears, r.gain(as))
			return
		}
	}
}

func (r *renderer) gain(of role) float64 {
	if of == speaking {
		return r.frame.volume
	}
	return r.frame.volume * r.presence * r.presence * mix(1, ducked, r.duck)
}

// render makes the next block.
func (r *renderer) render(out *block) {
	r.waited += blockTime
	away := r.frame.paused || r.waited > patience
	if away {
		r.presence = max(r.presence-blockTime/pauseTime, 0)
	} else {
		r.presence = min(r.presence+blockTime/pauseTime, 1)
	}

	var next block
	speech := false
	for i := range r.voices {
		if v := &r.voices[i]; v.role != idle {
			speech = speech || v.role == speaking
			v.leaving = v.leaving || v.role != speaking && away && r.presence == 0
			v.addTo(&next, &r.frame.ears, r.gain(v.role))
		}
	}
	if speech {
		r.duck = approach(r.duck, 1, duckTime)
	} else {
		r.duck = max(r.duck-blockTime/unduckTime, 0)
	}
	r.limit(out, &next)
}

// limit gives out the block held back, turned down enough for it and the next.
func (r *renderer) limit(out, next *block) {
	var peak float32
	for _, pair := range next {
		peak = max(peak, float32(math.Abs(float64(pair[0]))), float32(math.Abs(float64(pair[1]))))
	}
	cut := max(1-ceiling/max(peak, r.heldPeak, ceiling), r.cut-float32(blockTime/limitRelease))
	for i, pair := range r.held {
		gain := 1 - (r.cut + (cut-r.cut)*float32(i)/blockSize)
		out[i] = [2]float32{pair[0] * gain, pair[1] * gain}
	}
	r.held, r.heldPeak, r.cut = *next, peak, cut
}

// pcmSize is the bytes of a block as 16-bit samples.
const pcmSize = blockSize * 4

// renderPCM makes the next block as little-endian 16-bit samples, left and right in turn.
func (r *renderer) renderPCM(pcm *[pcmSize]byte) {
	var out block
	r.render(&out)
	for i, pair := range out {
		left, right := int16(pair[0]*math.MaxInt16), int16(pair[1]*math.MaxInt16)
		pcm[4*i], pcm[4*i+1], pcm[4*i+2], pcm[4*i+3] = byte(left), byte(left>>8), byte(right), byte(right>>8)
	}
}
