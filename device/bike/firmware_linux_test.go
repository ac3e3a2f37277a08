package bike

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"pedal/internal/testenv"
)

// uno runs the real firmware in simavr.
type uno struct{ folder string }

func newUno(t *testing.T) uno {
	testenv.Needs(t, "avr-g++", "simavr")
	u := uno{t.TempDir()}
	testenv.Run(t, filepath.Join(testenv.Root(), "tools", "firmware"), u.folder)
	testenv.Run(t, "gcc", "-O1", "-I/usr/include/simavr", "-o", filepath.Join(u.folder, "uno"), "../firmware/testdata/uno.c", "-lsimavr")
	return u
}

// signals are changes at the board's pins.
type signals struct{ bytes.Buffer }

func (s *signals) set(seconds float64, pin string, value int) {
	fmt.Fprintf(s, "%.0f %s %d\n", seconds*1e6, pin, value)
}

// run gives the board's output to our reader, and checks that every line was valid and on time.
func (u uno) run(t *testing.T, o Options, pins *signals, seconds float64) []Report {
	t.Helper()
	pins.set(seconds+lineInterval/2, "D2", 1)
	board := testenv.Command(t, filepath.Join(u.folder, "uno"), filepath.Join(u.folder, "bike.elf"))
	board.Stdin = pins
	wire, err := board.Output()
	read := reports(o, string(wire))
	if err != nil || len(read) != int(math.Round(seconds/lineInterval)) {
		t.Fatalf("%d lines in %v s: %v\n%.200s", len(read), seconds, err, wire)
	}
	return read
}

// spin turns a wheel past a bad sensor, which chatters over 4 mm at each edge of
// a 20 mm mark and catches a spike in each gap. It returns how many marks passed.
func spin(pins *signals, speed, stride, seconds float64) (marks int) {
	const mark, blur = 0.02, 0.004 // metres
	random := rand.New(rand.NewPCG(1, 1))
	edge := func(at float64, to int) {
		for bounces, passed := 2*random.IntN(5), 0.0; bounces >= 0; bounces-- {
			pins.set((at+passed)/speed, "D2", to^bounces&1)
			passed += blur / 8 * random.Float64()
		}
	}
	for at := stride/2 + 2*lineInterval*speed; (at+stride/2)/speed < seconds; at += stride {
		edge(at, 0)
		edge(at+mark, 1)
		pins.set((at+stride/3)/speed, "D2", 0)
		pins.set((at+stride/3)/speed+100e-6, "D2", 1)
		marks++
	}
	return marks
}

func TestFirmware(t *testing.T) {
	t.Parallel()
	u := newUno(t)

	t.Run("wheel distance is within 1%", func(t *testing.T) {
		for _, c := range []struct {
			speed   float64
			magnets int
		}{{0.5, 1}, {1, 1}, {2, 1}, {4, 1}, {8, 1}, {0.5, 8}, {8, 8}} {
			o, pins := Options{Magnets: c.magnets}.complete(), new(signals)
			period := o.stride() / c.speed
			settled := math.Ceil(2*period + 2) // it takes two pulses to know a speed
			seconds := settled + math.Ceil(max(3*period, float64(testenv.Runs(4, 120))))
			marks := spin(pins, c.speed, o.stride(), seconds)
			read, metres := u.run(t, o, pins, seconds), 0.0
			for _, r := range read[int(settled/lineInterval):] {
				metres += r.Speed * lineInterval
			}
			miss := metres/(c.speed*(seconds-settled)) - 1
			t.Logf("%v m/s, %d marks on the wheel: %+.3f%%", c.speed, c.magnets, 100*miss)
			if pulses := read[len(read)-1].Pulses; math.Abs(miss) > 0.01 || pulses != marks {
				t.Errorf("%d pulses for %d marks", pulses, marks)
			}
		}
	})

	t.Run("handlebar and switches", func(t *testing.T) {
		pins := new(signals)
		pins.set(0.001, "A0", 2502)
		pins.set(0.11, "A0", 3000)
		pins.set(0.11, "D3", 0)
		pins.set(0.21, "D3", 1)
		pins.set(0.21, "D4", 0)
		pins.set(0.31, "A0", 0) // the wiper's wire breaks
		read := u.run(t, Options{}, pins, 0.4)
		rest, braking, asking, broken := read[4], read[5], read[10], read[15]
		if rest.Steer != 0 || rest.Brake != 0 || rest.Button || braking.Brake != 1 || math.Abs(braking.Handlebar-614) > 1 ||
			asking.Brake != 0 || !asking.Button || !broken.SteeringBroken {
			t.Errorf("got %+v\n%+v\n%+v\n%+v", rest, braking, asking, broken)
		}
	})
}
