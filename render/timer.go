package render

import (
	"time"

	"github.com/go-gl/gl/v4.5-core/gl"

	"pedal/internal/profile"
)

// timer measures the GPU's passes, and reads each answer only once it is there.
type timer struct {
	frames        [6]timedFrame
	started, read int
	current       *timedFrame // nil if the GPU is too far behind to measure this frame
	running       bool
	delay         time.Duration

	answer uint64 // here so that the driver may write it
}

// timedFrame is the queries of one frame.
type timedFrame struct {
	queries [profile.PassCount + 1]uint32 // the last counts samples
	asked   [profile.PassCount + 1]bool
	issued  time.Duration
	samples int
	delay   time.Duration
}

const samplesQuery = profile.PassCount

func newTimer() *timer {
	t := new(timer)
	for i := range t.frames {
		queries := &t.frames[i].queries
		gl.CreateQueries(gl.TIME_ELAPSED, int32(profile.PassCount), &queries[0])
		gl.CreateQueries(gl.SAMPLES_PASSED, 1, &queries[samplesQuery])
	}
	return t
}

func (t *timer) release() {
	for i := range t.frames {
		destroy(gl.DeleteQueries, t.frames[i].queries[:]...)
	}
}

// Delay adds to the GPU's measured time, as a weaker card would. It is for trying the governor.
func (r *Renderer) Delay(by time.Duration) { r.timer.delay = by }

// next begins a frame of so many samples, and returns the latest that has come back since the last call.
func (t *timer) next(samples int) (latest profile.GPUFrame) {
	for ; t.read < t.started && t.answered(&t.frames[t.read%len(t.frames)]); t.read++ {
		latest = t.answers(&t.frames[t.read%len(t.frames)])
	}
	t.current = nil
	if t.started-t.read < len(t.frames) {
		t.current = &t.frames[t.started%len(t.frames)]
		*t.current = timedFrame{queries: t.current.queries, issued: profile.Now(), samples: samples, delay: t.delay}
		t.started++
	}
	return latest
}

func (t *timer) ask(query, what uint32) uint64 {
	gl.GetQueryObjectui64v(query, what, &t.answer)
	return t.answer
}

func (t *timer) answered(f *timedFrame) bool {
	for i := len(f.queries) - 1; i >= 0; i-- {
		if f.asked[i] && t.ask(f.queries[i], gl.QUERY_RESULT_AVAILABLE) == gl.FALSE {
			return false
		}
	}
	return true
}

func (t *timer) answers(f *timedFrame) profile.GPUFrame {
	g := profile.GPUFrame{Issued: f.issued}
	for pass := range g.Passes {
		if f.asked[pass] {
			g.Passes[pass] = time.Duration(t.ask(f.queries[pass], gl.QUERY_RESULT))
		}
	}
	g.Passes[profile.Solids] += f.delay
	g.Overdraw = float32(t.ask(f.queries[samplesQuery], gl.QUERY_RESULT)) / float32(f.samples)
	return g
}

// enter ends any pass, and begins another unless this frame has had it.
func (t *timer) enter(pass profile.Pass) {
	t.stop()
	if f := t.current; f != nil && !f.asked[pass] {
		gl.BeginQuery(gl.TIME_ELAPSED, f.queries[pass])
		f.asked[pass], t.running = true, true
	}
}

// stop ends a pass, so that it does not take in the GPU's wait for more work.
func (t *timer) stop() {
	if t.running {
		gl.EndQuery(gl.TIME_ELAPSED)
		t.running = false
	}
}

func (t *timer) startCounting() {
	if f := t.current; f != nil {
		gl.BeginQuery(gl.SAMPLES_PASSED, f.queries[samplesQuery])
		f.asked[samplesQuery] = true
	}
}

func (t *timer) stopCounting() {
	if t.current != nil {
		gl.EndQuery(gl.SAMPLES_PASSED)
	}
}
