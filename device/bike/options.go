package bike

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// Auto, as a port's name, means whichever port a bike is talking on.
const Auto = "auto"

// The bike that Options assumes: our firmware, and a 700 × 25 tyre with one magnet.
const (
	DefaultWheelMM = 2105
	DefaultMagnets = 1
	DefaultBaud    = 115200
)

// Format is what a bike's lines look like.
type Format string

const (
	Firmware Format = "pedal"     // ours: counters, with a checksum
	Plain    Format = "plain"     // speed,steer,brake with the speed in m/s
	PlainKMH Format = "plain-kmh" // the same in km/h
)

// Options describe a bike. Each field that is zero takes its default.
type Options struct {
	Port      string // such as COM3 or /dev/ttyACM0, or Auto
	Format    Format
	Baud      int
	WheelMM   int // distance for each turn of the wheel
	Magnets   int // pulses for each turn
	Handlebar Handlebar
	// NoHandlebar ignores the handlebar, on a bike that is steered some other way.
	NoHandlebar bool
	// Notify is told, on another goroutine, when the bike is lost or found. It may be nil.
	Notify func(line string)
}

// Check names the first option that is not possible.
func (o Options) Check() error {
	const (
		minWheelMM, maxWheelMM = 100, 10000
		maxMagnets             = 64
		minBaud, maxBaud       = 1200, 2_000_000
	)
	switch o = o.complete(); {
	case o.Format != Firmware && o.Format != Plain && o.Format != PlainKMH:
		return fmt.Errorf("there is no bike format called %.30q; choose %s, %s or %s", o.Format, Firmware, Plain, PlainKMH)
	case o.Baud < minBaud || o.Baud > maxBaud:
		return fmt.Errorf("%d baud is not possible; give the number in your sketch's Serial.begin, such as 9600", o.Baud)
	case o.WheelMM < minWheelMM || o.WheelMM > maxWheelMM:
		return fmt.Errorf("a wheel of %d mm is not possible; give its circumference, from %d to %d mm", o.WheelMM, minWheelMM, maxWheelMM)
	case o.Magnets < 1 || o.Magnets > maxMagnets:
		return fmt.Errorf("a wheel cannot have %d magnets; give a number from 1 to %d", o.Magnets, maxMagnets)
	}
	return o.Handlebar.check()
}

func (o Options) complete() Options {
	o.Port, o.Format, o.Baud = cmp.Or(strings.TrimSpace(o.Port), Auto), cmp.Or(o.Format, Firmware), cmp.Or(o.Baud, DefaultBaud)
	o.WheelMM, o.Magnets = cmp.Or(o.WheelMM, DefaultWheelMM), cmp.Or(o.Magnets, DefaultMagnets)
	if o.Format == Firmware {
		o.Handlebar = cmp.Or(o.Handlebar, wholePot)
	}
	o.Handlebar = cmp.Or(o.Handlebar, Handlebar{Left: -1, Right: 1})
	if o.Notify == nil {
		o.Notify = func(string) {}
	}
	return o
}

// stride is the metres for each pulse.
func (o Options) stride() float64 { return float64(o.WheelMM) / 1000 / float64(o.Magnets) }

// Handlebar is a calibration, in the bike's own numbers. They may run either way.
type Handlebar struct {
	Left, Centre, Right float64
	DeadZone            float64 // to each side of the centre
}

func (h Handlebar) check() error {
	left, right := h.Left-h.Centre, h.Right-h.Centre
	switch {
	case !(left*right < 0) || math.IsInf(left*right, 0):
		return fmt.Errorf("the handlebar's centre, %g, is not between its ends, %g and %g; run 'pedal bike calibrate'", h.Centre, h.Left, h.Right)
	case !(h.DeadZone >= 0 && h.DeadZone <= min(math.Abs(left), math.Abs(right))/2):
		return fmt.Errorf("the handlebar's dead zone, %g, is not within half its travel to each side; run 'pedal bike calibrate'", h.DeadZone)
	}
	return nil
}

// steer is -1 at the left end and 1 at the right.
func (h Handlebar) steer(raw float64) float64 {
	end, side := h.Right, 1.0
	if (raw < h.Centre) == (h.Left < h.Centre) {
		end, side = h.Left, -1
	}
	travel := math.Abs(raw-h.Centre) - h.DeadZone
	if travel <= 0 {
		return 0
	}
	return side * min(1, travel/(math.Abs(end-h.Centre)-h.DeadZone))
}

// beyond reports whether raw is further past an end than the handlebar can go.
func (h Handlebar) beyond(raw float64) bool {
	low, high := min(h.Left, h.Right), max(h.Left, h.Right)
	// A bar with no stops turns well past the ends that a rider chose.
	return raw < low-(high-low)/2 || raw > high+(high-low)/2
}
