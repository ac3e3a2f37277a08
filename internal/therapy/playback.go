package therapy

import (
	"math"

	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/navigation/geom"
)

// Playback walks through a stored track, for a scene's replay. It never
// simulates, so no tuning can change an old session.
type Playback struct {
	*Supervisor
	Track *Track
	until float64

	sample, event int // the first that are still to come
}

// NewPlayback plays a track to its end, or for so many seconds if that is above 0.
func NewPlayback(supervisor *Supervisor, track *Track, seconds float64) Playback {
	supervisor.Start()
	return Playback{Supervisor: supervisor, Track: track, until: seconds}
}

// A replay has no orders or keys of its own.
func (*Playback) Obey(Order)         {}
func (*Playback) Poll(*action.State) {}

// Advance moves the clock on by a step, unless the replay is paused. A pause leaves the scene in view.
func (p *Playback) Advance() (moved bool) {
	p.FadedOut = false
	if p.Pause == 0 {
		p.Tick()
	}
	return p.Pause == 0
}

// Due is the samples and events that the clock has passed since the last call.
func (p *Playback) Due() ([]Sample, []Event) {
	samples, events, firstSample, firstEvent := p.Track.Samples, p.Track.Events, p.sample, p.event
	for p.sample < len(samples) && samples[p.sample].Clock <= p.Clock {
		p.sample++
	}
	for p.event < len(events) && events[p.event].Clock <= p.Clock {
		p.event++
	}
	p.Done = p.Done || p.Ending != "" || p.sample == len(samples) || p.until > 0 && p.Clock >= p.until
	return samples[firstSample:p.sample], events[firstEvent:p.event]
}

// Body is the patient as of the last call to Due. If they moved by more than
// jump, in metres or radians, between two samples, that is not interpolated.
func (p *Playback) Body(jump float64) sim.Body {
	samples := p.Track.Samples
	if len(samples) == 0 {
		return sim.Body{}
	}
	a, b := samples[max(p.sample-1, 0)], samples[min(p.sample, len(samples)-1)]
	share, turn := geom.Clamp((p.Clock-a.Clock)/max(b.Clock-a.Clock, 1e-9), 0, 1), geom.Wrap(b.Heading-a.Heading)
	if a.At.Dist(b.At.Vec) > jump || math.Abs(turn) > jump {
		share = 0
	}
	return sim.Body{At: a.At.Lerp(b.At.Vec, share).On(a.At.Level), Heading: a.Heading + share*turn, Speed: a.Speed, Handlebar: a.Steer}
}
