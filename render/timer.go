package render

import (
	"time"

	"github.com/go-gl/gl/v4.5-core/gl"
)

// timer measures the GPU's work, and reads each answer only once it is there.
type timer struct {
	queries       [6]uint32
	started, read int
	running       bool
	available     int32
	nanoseconds   uint64
}

func newTimer() *timer {
	t := new(timer)
	gl.CreateQueries(gl.TIME_ELAPSED, int32(len(t.queries)), &t.queries[0])
	return t
}

// start begins a measurement, unless the GPU is too far behind.
func (t *timer) start() {
	for ; t.read < t.started; t.read++ {
		query := t.queries[t.read%len(t.queries)]
		if gl.GetQueryObjectiv(query, gl.QUERY_RESULT_AVAILABLE, &t.available); t.available == gl.FALSE {
			break
		}
		gl.GetQueryObjectui64v(query, gl.QUERY_RESULT, &t.nanoseconds)
	}
	if t.running = t.started-t.read < len(t.queries); t.running {
		gl.BeginQuery(gl.TIME_ELAPSED, t.queries[t.started%len(t.queries)])
		t.started++
	}
}

func (t *timer) stop() {
	if t.running {
		gl.EndQuery(gl.TIME_ELAPSED)
	}
}

// latest is the last measurement that has come back.
func (t *timer) latest() time.Duration { return time.Duration(t.nanoseconds) }
