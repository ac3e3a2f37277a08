package bike

import (
	"context"
	"fmt"
	"io"
	"math"
	"time"
)

// board is a simulated bike and its firmware.
type board struct {
	reading
	stride         float64
	now, lastPulse float64 // seconds
	turned         float64 // metres since the last pulse
	pulsed         bool
}

// ride moves on by one line at a speed in m/s.
func (b *board) ride(speed float64) reading {
	b.now += lineInterval
	b.clock += lineInterval * 1000
	for b.turned += speed * lineInterval; b.turned >= b.stride; b.pulses++ {
		b.turned -= b.stride
		at := b.now - b.turned/speed
		if b.pulsed {
			b.period = uint32(min((at-b.lastPulse)*1e6, math.MaxUint32))
		}
		b.lastPulse, b.pulsed = at, true
	}
	return b.reading
}

// Simulation is a steady rider on a bike with our firmware.
type Simulation struct {
	Options         // its Port is where to send; empty for a new pseudo-terminal
	Speed   float64 // m/s
	Steer   float64 // -1 to 1, before calibration
}

// Simulator is a simulated bike that is plugged in.
type Simulator struct {
	Port string // what to open; or, if a port was named, that one

	wire  io.WriteCloser
	board board
	speed float64
}

// Simulate plugs in a simulated bike, which says nothing until it is run.
func Simulate(s Simulation) (_ *Simulator, err error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	sim := &Simulator{Port: s.Port, speed: s.Speed, board: board{stride: s.complete().stride()}}
	// At the very end of its range, a potentiometer reads as a broken wire.
	sim.board.steer = min(max(int(math.Round((s.Steer+1)/2*potMax)), potEnd+1), potMax-potEnd-1)
	if s.Port == "" {
		sim.wire, sim.Port, err = openTerminal()
		return sim, err
	}
	opened, err := openPort(s.Port, s.complete())
	if err != nil {
		return nil, err
	}
	sim.wire = opened.serial
	return sim, nil
}

// Run sends lines until ctx ends, and then unplugs the bike.
func (s *Simulator) Run(ctx context.Context) error {
	defer s.wire.Close()
	ticker, began := time.NewTicker(lineInterval*1000*time.Millisecond), time.Now()
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
		}
		for s.board.now < time.Since(began).Seconds()-lineInterval {
			s.board.ride(s.speed) // a board's clock runs on while this PC is busy
		}
		if _, err := io.WriteString(s.wire, s.board.ride(s.speed).line()); err != nil {
			return fmt.Errorf("cannot send on %s (%w); check its cable", s.Port, err)
		}
	}
}
