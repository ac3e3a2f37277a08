package codec

import (
	"pedal/behaviour/anim"
	"pedal/internal/crc"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
)

// A crowd's chunk is laid out as a track's, with these channels for each sighting.
type sightChannels [14]int64

const perCrowdUnit = 100 // centimetres, and hundredths of a radian

func sightChannelsOf(s therapy.Sighting) sightChannels {
	n := func(value float64) int64 { return steps(value, perCrowdUnit) }
	var cart int64
	if s.HasCart {
		cart = 1
	}
	return sightChannels{
		int64(s.Tick), int64(s.Who), int64(s.Seed), int64(s.Outfit)<<1 | cart, int64(s.Activity), n(s.At.X), n(s.At.Z), n(s.Heading),
		n(s.Hand.X), n(s.Hand.Y), n(s.Hand.Z), n(s.Cart.X), n(s.Cart.Z), n(s.CartHeading),
	}
}

func (c sightChannels) sighting() therapy.Sighting {
	n := func(i int) float64 { return float64(c[i]) / perCrowdUnit }
	return therapy.Sighting{
		Tick: int(c[0]), Who: int(max(c[1], 0)), Seed: uint32(c[2]), Outfit: anim.Outfit(c[3] >> 1), HasCart: c[3]&1 != 0, Activity: anim.Activity(c[4]),
		At: geom.V(n(5), n(6)), Heading: n(7), Hand: anim.Point3{X: n(8), Y: n(9), Z: n(10)}, Cart: geom.V(n(11), n(12)), CartHeading: n(13),
	}
}

// EncodeCrowd makes one chunk.
func EncodeCrowd(crowd []therapy.Sighting) []byte {
	chunk := []byte{chunkFormat}
	var last sightChannels
	for _, sighting := range crowd {
		next := sightChannelsOf(sighting)
		chunk, last = appendChanges(chunk, last[:], next[:]), next
	}
	return crc.Append(chunk)
}

// AppendCrowd decodes a chunk onto the end of crowd.
func AppendCrowd(crowd []therapy.Sighting, chunk []byte) ([]therapy.Sighting, error) {
	var current sightChannels
	err := decodeChunk(chunk, current[:], func() { crowd = append(crowd, current.sighting()) })
	return crowd, err
}
