package bike

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

const stride = DefaultWheelMM / 1000.0

func newBoard() *board { return &board{reading: reading{steer: potCentre}, stride: stride} }
func usualRig() *rig   { return newRig(Options{}.complete()) }

// ride rides for some seconds, and returns the least and greatest speeds read.
func ride(r *rig, b *board, speed, seconds float64) (least, most float64) {
	least = math.Inf(1)
	for range int(seconds / lineInterval) {
		read := r.take(b.ride(speed)).Speed
		least, most = min(least, read), max(most, read)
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
	line, r := []byte(newBoard().ride(1).line()), usualRig()
	if count := testing.AllocsPerRun(100, func() {
		for _, b := range line {
			r.feed(b)
		}
	}); count != 0 || !r.started {
		t.Errorf("%v allocations for a line; read: %v", count, r.started)
	}
}

func TestSteadySpeedIsTrueAcrossWraps(t *testing.T) {
	for _, speed := range []float64{0.5, 1, 2, 4, 8} {
		r, b := usualRig(), newBoard()
		b.clock, b.pulses = math.MaxUint32-20000, uint16(65536-20*speed/stride)
		ride(r, b, speed, 15)
		if least, most := ride(r, b, speed, 30); least < 0.995*speed || most > 1.005*speed {
			t.Errorf("at %v m/s, read %.3f to %.3f", speed, least, most)
		}
	}
}

func TestUnevenFrailRiderKeepsRolling(t *testing.T) {
	r, b, random := usualRig(), newBoard(), rand.New(rand.NewPCG(1, 1))
	ride(r, b, 0.7, 10)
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
		r, b := usualRig(), newBoard()
		ride(r, b, speed, 20)
		for deadline := b.now + 60; r.wheel.speed > 0 && b.now < deadline; {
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
		r, b := usualRig(), newBoard()
		b.pulses = 900
		ride(r, b, 3, before)
		b = newBoard()
		b.clock, b.period = 20, 700000
		if _, most := ride(r, b, 0, 3); most != 0 {
			t.Errorf("reset after %v s: %v m/s", before, most)
		}
	}
}

func TestBouncingSensorIsIgnored(t *testing.T) {
	r, b := usualRig(), newBoard()
	ride(r, b, 2, 10)
	b.pulses, b.period = b.pulses+1, 3000
	if _, most := ride(r, b, 2, 3); most > 2.01 {
		t.Errorf("read %v m/s", most)
	}
}

func TestHandTurnsTheHandlebarToEachEnd(t *testing.T) {
	for _, step := range []int{-40, 40} {
		h := newPot(wholePot)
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
		h, turned := newPot(wholePot), 0.0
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

func TestCalibratedHandlebar(t *testing.T) {
	backwards := Handlebar{Left: 700, Centre: 600, Right: 400, DeadZone: 20}
	for raw, want := range map[int]float64{600: 0, 615: 0, 585: 0, 660: -0.5, 490: 0.5, 740: -1, 300: 1} {
		p := pot{calibration: backwards, last: raw}
		p.advance(lineInterval, raw)
		if p.steer != want || p.broken {
			t.Errorf("%d gives %+v, want %v", raw, p, want)
		}
	}
	// A loose wiper drifts, and never leaps.
	p := newPot(backwards)
	for raw := 600; raw > 200; raw -= 20 {
		p.advance(lineInterval, raw)
	}
	if !p.broken || p.steer != 0 {
		t.Errorf("far beyond its end: %+v", p)
	}
}

func reports(o Options, stream string) (all []Report) {
	r := o.complete().interpreter()
	for _, b := range []byte(stream) {
		if next, ok := r.feed(b); ok {
			all = append(all, next)
		}
	}
	return all
}

func TestHomeMadeRigs(t *testing.T) {
	const junk = "2.5,0.5,0\r\nBike ready!\n1,2\n1,0,0,0\n900,0,0\nnan,0,0\n1,inf,0\n\xff1,0,0\n" // the first began in its middle
	want := Report{Speed: 2.5, Steer: -0.5, Brake: 1, Handlebar: -0.5}
	for _, line := range []string{"2.5,-0.5,1\n", "2.50, -0.50, 1\r\n", "2.5;-.5;255\r", "2.5\t-0.5\t1.0\n"} {
		if got := reports(Options{Format: Plain}, junk+strings.Repeat("1", 200)+"\n"+line); len(got) != 1 || got[0] != want {
			t.Errorf("%q gives %+v", line, got)
		}
	}
	degrees := Options{Format: PlainKMH, Handlebar: Handlebar{Left: -40, Right: 40}}
	if got := reports(degrees, "\n9,20,0\n9,500,0\n"); got[0].Speed != 2.5 || got[0].Steer != 0.5 || !got[1].SteeringBroken || got[1].Steer != 0 {
		t.Errorf("got %+v", got)
	}
}

func FuzzWire(f *testing.F) {
	f.Add("PDL,20,1,0,512,0,0", "PDL,40,2,90000,1023,1,1", "\xff$PDL\n3,1e9,-1\n")
	f.Fuzz(func(t *testing.T, first, second, junk string) {
		for _, format := range []Format{Firmware, Plain} {
			for _, r := range reports(Options{Format: format}, framed(first)+junk+framed(second)) {
				if !(r.Speed >= 0 && r.Speed <= fastest && math.Abs(r.Steer) <= 1 && r.Brake >= 0 && r.Brake <= 1) {
					t.Fatalf("%s gives %+v", format, r)
				}
			}
		}
	})
}
