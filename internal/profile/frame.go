package profile

import "time"

// Category says whose code runs in a zone.
type Category uint8

const (
	Ours    Category = iota // Pedal's own code
	Driver                  // OpenGL's calls, on our thread
	Runtime                 // OpenXR's calls
	Waiting                 // waiting for vsync
)

func (c Category) String() string { return [...]string{"pedal", "driver", "runtime", "waiting"}[c] }

// Zone is a step of a frame. Zones do not nest: each lasts until the next begins.
type Zone uint8

const (
	Wake Zone = iota // from the end of the wait for the frame until Go runs again
	Input
	Simulate
	Sound
	Compose
	Cull
	Notes
	Draw
	Mirror
	Preview
	Headset
	Swap
	ZoneCount
)

var zones = [ZoneCount]struct {
	name     string
	category Category
}{
	Wake: {"wake", Ours}, Input: {"input", Ours}, Simulate: {"simulate", Ours}, Sound: {"sound", Ours},
	Compose: {"compose", Ours}, Cull: {"cull", Ours}, Notes: {"notes", Ours},
	Draw: {"draw", Driver}, Mirror: {"mirror", Driver}, Preview: {"glimpse", Driver},
	Headset: {"headset", Runtime}, Swap: {"swap", Waiting},
}

func (z Zone) String() string { return zones[z].name }

// Category says whose code runs in the zone.
func (z Zone) Category() Category { return zones[z].category }

// Pass is a step of the GPU's work on a frame.
type Pass uint8

const (
	Shadows Pass = iota
	Solids
	Sky
	Blended
	OnTop
	Resolve
	ToHeadset
	ToMirror
	PassCount
)

func (p Pass) String() string {
	return [...]string{"shadows", "solids", "sky", "blended", "on top", "resolve", "to headset", "to mirror"}[p]
}

// GPUFrame is the GPU's work on one frame. It is known only some frames later.
type GPUFrame struct {
	Issued   time.Duration // when it was submitted, by Now; 0 for no measurement
	Passes   [PassCount]time.Duration
	Overdraw float32 // samples written, per sample of the eyes' picture
}

// Total is the time of all the passes.
func (g *GPUFrame) Total() (sum time.Duration) {
	for _, pass := range g.Passes {
		sum += pass
	}
	return sum
}

// Frame holds the timings of one frame, from the end of the wait for it.
type Frame struct {
	Began, Ended time.Duration // by Now
	Interval     time.Duration // on the display's clock, since the frame before
	Period       time.Duration // what that should have been; 0 if frames are unpaced
	Missed       int           // refreshes of the display that had no new frame, just before this one
	GPU          GPUFrame      // an earlier frame's result, if one arrived in this frame

	Resolution                     float32 // the fraction of full width and height that was drawn
	DrawCalls, Triangles, Uploaded int     // Uploaded is in bytes

	spans [maxSpans]span
	count int
}

const maxSpans = 24

type span struct {
	zone  Zone
	began time.Duration
}

func (f *Frame) duration(i int) time.Duration {
	if i == f.count-1 {
		return f.Ended - f.spans[i].began
	}
	return f.spans[i+1].began - f.spans[i].began
}

// In is the time that was spent in a zone.
func (f *Frame) In(zone Zone) (sum time.Duration) {
	for i := range f.count {
		if f.spans[i].zone == zone {
			sum += f.duration(i)
		}
	}
	return sum
}

// Of is the time that was spent in the zones of one category.
func (f *Frame) Of(category Category) (sum time.Duration) {
	for i := range f.count {
		if f.spans[i].zone.Category() == category {
			sum += f.duration(i)
		}
	}
	return sum
}

// Busy is the frame's time, less any wait for vsync.
func (f *Frame) Busy() time.Duration { return f.Ended - f.Began - f.Of(Waiting) }

var epoch = time.Now()

// Now is the time since the program started.
func Now() time.Duration { return time.Since(epoch) }

// Stopwatch times the frame under way. A nil Stopwatch does nothing.
type Stopwatch struct {
	frame Frame
	carry time.Duration // lateness that has not yet added up to a missed refresh
}

// Start begins a frame whose wait ended some time ago, and enters Input.
func (s *Stopwatch) Start(ago time.Duration) {
	if s != nil {
		now := Now()
		s.frame = Frame{Began: now - ago, Resolution: 1, count: 2}
		s.frame.spans[0], s.frame.spans[1] = span{Wake, now - ago}, span{Input, now}
	}
}

// Enter ends one zone and begins another.
func (s *Stopwatch) Enter(zone Zone) {
	if s != nil && s.frame.count < maxSpans {
		s.frame.spans[s.frame.count] = span{zone, Now()}
		s.frame.count++
	}
}

// Stop ends the frame. The result is valid until the next Start.
func (s *Stopwatch) Stop(interval, period time.Duration) *Frame {
	f := &s.frame
	f.Ended, f.Interval, f.Period = Now(), interval, period
	// A display with no vsync is late by fractions of a period, and those add up.
	// Less than a tenth is jitter, or a monitor that rounds its rate.
	if late := interval - period; period > 0 && late > period/10 {
		s.carry += late
		f.Missed = int((s.carry + period/2) / period)
		s.carry -= time.Duration(f.Missed) * period
	} else {
		s.carry = 0
	}
	return f
}
