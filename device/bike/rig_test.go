package bike

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

const stride = DefaultWheelMM / 1000.0

// board is a simulated bike and its firmware.
type board struct {
	reading
	now, lastPulse float64 // seconds
	turned         float64 // metres since the last pulse
	pulsed         bool
}

func newBoard() *board { return &board{reading: reading{steer: potCentre}} }

// ride moves on by one line at a speed in m/s.
func (b *board) ride(speed float64) reading {
	b.now += lineInterval
	b.clock += 20
	for b.turned += speed * lineInterval; b.turned >= stride; b.pulses++ {
		b.turned -= stride
		at := b.now - b.turned/speed
		if b.pulsed {
			b.period = uint32((at - b.lastPulse) * 1e6)
		}
		b.lastPulse, b.pulsed = at, true
	}
	return b.reading
}

func (r reading) line() string {
	bit := map[bool]int{true: 1}
	return framed(fmt.Sprintf("PDL,%d,%d,%d,%d,%d,%d", r.clock, r.pulses, r.period, r.steer, bit[r.brake], bit[r.button]))
}

func framed(body string) string { return fmt.Sprintf("$%s*%02X\r\n", body, checksum([]byte(body))) }

// ride rides for some seconds, and returns the least and greatest speeds read.
func ride(r *rig, b *board, speed, seconds float64) (least, most float64) {
	least = math.Inf(1)
	for range int(seconds / lineInterval) {
		r.take(b.ride(speed))
		least, most = min(least, r.sample().speed()), max(most, r.sample().speed())
	}
	return least, most
}

func decode(stream string) (readings []reading) {
	var d decoder
	for _, b := range []byte(stream) {
		if next, ok := d.feed(b); ok {
			readings = append(readings, next)
		}
	}
	return readings
}

func TestOnlyWholeValidLinesCount(t *testing.T) {
	want := reading{clock: math.MaxUint32, pulses: 65535, period: 500000, steer: 1023, brake: true}
	good := want.line()
	for name, junk := range map[string]string{
		"half a line":    good[9:],
		"no end":         good[:20],
		"endless":        "$" + strings.Repeat("7", 1<<16),
		"bytes":          "\x00\xff\xfe$*\r\n$$",
		"bad checksum":   strings.Replace(good, "500000", "500001", 1),
		"no checksum":    "$PDL,1,2,3,4,0,0\r\n",
		"another talker": framed("GPS,1,2,3,4,0,0"),
		"too few":        framed("PDL,1,2,3,4,0"),
		"too many":       framed("PDL,1,2,3,4,0,0,0"),
		"negative":       framed("PDL,1,-2,3,4,0,0"),
		"out of range":   framed("PDL,1,2,3,1024,0,0"),
		"empty field":    framed("PDL,1,,3,4,0,0"),
	} {
		if got := decode(junk + good); len(got) != 1 || got[0] != want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
	if got := decode("$PDL,20,1,0,512,0,0*6d\n"); len(got) != 1 {
		t.Error("a bare newline and lower-case hex were refused")
	}
}

func TestReadingAllocatesNothing(t *testing.T) {
	line, r := []byte(newBoard().ride(1).line()), newRig(stride)
	var d decoder
	if count := testing.AllocsPerRun(100, func() {
		for _, b := range line {
			if next, ok := d.feed(b); ok {
				r.take(next)
			}
		}
	}); count != 0 || !r.started {
		t.Errorf("%v allocations for a line; read: %v", count, r.started)
	}
}

func TestSteadySpeedIsTrueAcrossWraps(t *testing.T) {
	for _, speed := range []float64{0.5, 1, 2, 4, 8} {
		r, b := newRig(stride), newBoard()
		b.clock, b.pulses = math.MaxUint32-20000, uint16(65536-20*speed/stride)
		ride(&r, b, speed, 15)
		if least, most := ride(&r, b, speed, 30); least < 0.995*speed || most > 1.005*speed {
			t.Errorf("at %v m/s, read %.3f to %.3f", speed, least, most)
		}
	}
}

func TestUnevenFrailRiderKeepsRolling(t *testing.T) {
	r, b, random := newRig(stride), newBoard(), rand.New(rand.NewPCG(1, 1))
	ride(&r, b, 0.7, 10)
	for range 200 {
		speed := 0.6 + 0.2*random.Float64()
		for range 100 {
			before := r.wheel.speed
			r.take(b.ride(speed))
			if change := math.Abs(r.wheel.speed-before) / lineInterval; r.wheel.speed < 0.45 || change > 1 {
				t.Fatalf("at %.0f s: %.2f m/s, changing by %.2f m/s²", b.now, r.wheel.speed, change)
			}
		}
	}
}

func TestSpeedFallsToZeroSoonAfterAPulseIsMissed(t *testing.T) {
	for speed, within := range map[float64]float64{0.5: 2, 2: 1.3, 4: 1.2} {
		r, b := newRig(stride), newBoard()
		ride(&r, b, speed, 20)
		for r.wheel.speed > 0 {
			r.take(b.ride(0))
		}
		late := b.now - b.lastPulse - stride/speed
		t.Logf("from %v m/s: at rest %.2f s after the missed pulse", speed, late)
		if late > within {
			t.Errorf("want %v s at most", within)
		}
	}
}

func TestResetMovesTheRiderByNothing(t *testing.T) {
	for _, before := range []float64{0.02, 30} {
		r, b := newRig(stride), newBoard()
		b.pulses = 900
		ride(&r, b, 3, before)
		b = newBoard()
		b.clock, b.period = 20, 700000
		if _, most := ride(&r, b, 0, 3); most != 0 {
			t.Errorf("reset after %v s: %v m/s", before, most)
		}
	}
}

func TestBouncingSensorIsIgnored(t *testing.T) {
	r, b := newRig(stride), newBoard()
	ride(&r, b, 2, 10)
	b.pulses, b.period = b.pulses+1, 3000
	if _, most := ride(&r, b, 2, 3); most > 2.01 {
		t.Errorf("read %v m/s", most)
	}
}

func TestHandTurnsTheHandlebarToEachEnd(t *testing.T) {
	for _, step := range []int{-40, 40} {
		h := centredHandlebar()
		for i := range 100 {
			h.advance(lineInterval, max(0, min(potMax, potCentre+step*i)))
		}
		if want := float64(step / 40); h.steer != want || h.broken {
			t.Errorf("got %+v, want steer %v", h, want)
		}
	}
}

func TestBrokenWireDoesNotSpinTheRider(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, read := range map[string]func() int{
		"low":   func() int { return 0 },
		"high":  func() int { return potMax },
		"noise": func() int { return random.IntN(potMax + 1) },
	} {
		h, turned := centredHandlebar(), 0.0
		for range 1000 {
			h.advance(lineInterval, read())
			turned += math.Abs(h.steer) * lineInterval
		}
		if !h.broken || turned > 0.1 {
			t.Errorf("%s: broken %v after %.2f s of full lock", name, h.broken, turned)
		}
		for range 200 {
			h.advance(lineInterval, 700)
		}
		if h.broken || h.steer <= 0 {
			t.Errorf("%s, mended: %+v", name, h)
		}
	}
}

func FuzzWire(f *testing.F) {
	f.Add("PDL,20,1,0,512,0,0", "PDL,40,2,90000,1023,1,1", "\xff$PDL")
	f.Fuzz(func(t *testing.T, first, second, junk string) {
		r := newRig(stride)
		for _, next := range decode(framed(first) + junk + framed(second)) {
			r.take(next)
			if s := r.sample(); s.speed() > fastest || math.Abs(s.steer()) > 1 {
				t.Fatalf("speed %v, steer %v", s.speed(), s.steer())
			}
		}
	})
}
