package ridesound

import (
	"math"

	"pedal/assets/sounds"
	"pedal/behaviour/anim"
	"pedal/internal/audio"
	"pedal/internal/scene/ride/ridesim"
)

// hearStreet gives each car its engine, and the people nearby a murmur that stays under the guide's voice.
func (r *Sound) hearStreet(now *ridesim.Snapshot) {
	const (
		cruising = 8  // m/s
		earshot  = 25 // metres
		throng   = 12 // voices nearby, at which the murmur is loudest
	)
	if now.Street == nil {
		return
	}
	for slot := range now.Street.Traffic.Cars {
		if car := &now.Street.Traffic.Cars[slot]; car.Present {
			pace := car.Speed / cruising
			r.mixer.Loop(sounds.Car, slot, audio.Source{At: car.At.Vec, Height: car.Height + 0.5, Decibels: 8 * (pace - 1), Pitch: 0.7 + 0.45*pace})
		}
	}
	voices := 0.0
	for slot := range now.People {
		person := &now.People[slot]
		if distSq := person.At.Sub(now.Player.At.Vec).LenSq(); person.Present && distSq < earshot*earshot {
			weight := 0.3
			if person.Activity == anim.Chat || person.Activity == anim.Listen || person.Activity == anim.Phone {
				weight = 1
			}
			voices += weight * (1 - math.Sqrt(distSq)/earshot)
		}
	}
	if voices > 0 {
		r.mixer.Loop(sounds.Murmur, 0, audio.Source{Space: audio.Around, Decibels: -8 + 10*math.Log10(min(voices/throng, 1))})
	}
}
