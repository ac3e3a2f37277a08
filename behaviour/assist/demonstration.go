package assist

import (
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"pedal/navigation/geom"
)

// Frame is one moment of a demonstration, packed in steps of 1/127.
type Frame struct {
	Features [len(Features{})]int8
	Bend     int8 // of the sharpest
	Slow     bool
}

// Demonstration is the frames of one ride.
type Demonstration []Frame

// NewFrame notes what a demonstrator did in a situation.
func NewFrame(s *Situation, did Advice) Frame {
	pack := func(v float64) int8 { return int8(math.Round(geom.Clamp(v, -1, 1) * math.MaxInt8)) }
	frame, features := Frame{Bend: pack(did.Bend / sharpestBend), Slow: did.Slow}, Features{}
	s.Sense(&features)
	for i, feature := range features {
		frame.Features[i] = pack(float64(feature))
	}
	return frame
}

// unpack writes the frame's features, and returns what one network should make
// of them. Mirrored, left and right change places.
func (f *Frame) unpack(into []float32, role int, mirrored bool) float64 {
	for i, feature := range f.Features {
		into[i] = float32(feature) / math.MaxInt8
	}
	for start := 0; mirrored && start+glanceFeatures < len(f.Features); start += glanceFeatures {
		for i := range 3 {
			slices.Reverse(into[start+i*fanRays:][:fanRays])
		}
		into[start+glanceFeatures-1] *= -1
	}
	switch {
	case role == size:
		return math.Abs(float64(f.Bend)) / math.MaxInt8
	case role == side && f.Bend == 0:
		return 0.5
	case role == side && f.Bend > 0 != mirrored, role == pace && !f.Slow:
		return 1
	}
	return 0
}

// A recording is gzip of the magic, a version byte, a uint32 count and the frames.
const (
	recordingMagic   = "PEDAL ASSIST RECORDING\n"
	recordingVersion = 1
	// MaxFrames is the most in one recording: 20 minutes at 45 a second.
	MaxFrames = 54_000
)

type recordingHeader struct {
	Magic   [len(recordingMagic)]byte
	Version uint8
	Frames  uint32
}

// Write writes a recording.
func (d Demonstration) Write(w io.Writer) error {
	packed := gzip.NewWriter(w)
	header := recordingHeader{[len(recordingMagic)]byte([]byte(recordingMagic)), recordingVersion, uint32(len(d))}
	return errors.Join(binary.Write(packed, order, header), binary.Write(packed, order, d), packed.Close())
}

// ReadDemonstration reads a recording.
func ReadDemonstration(r io.Reader) (Demonstration, error) {
	var header recordingHeader
	packed, err := gzip.NewReader(r)
	if err == nil {
		err = binary.Read(packed, order, &header)
	}
	switch {
	case err != nil || string(header.Magic[:]) != recordingMagic:
		return nil, errors.New("it is cut off, or is no recording of Pedal's")
	case header.Version > recordingVersion:
		return nil, fmt.Errorf("it is of version %d, from a newer Pedal", header.Version)
	case header.Frames > MaxFrames:
		return nil, fmt.Errorf("it has %d frames, past the limit of %d", header.Frames, MaxFrames)
	}
	d := make(Demonstration, header.Frames)
	if err = binary.Read(packed, order, d); err == nil {
		_, err = io.CopyN(io.Discard, packed, 1) // reaching the end checks the sum
		if err == io.EOF {
			return d, nil
		}
	}
	return nil, errors.New("it is damaged or cut off")
}
