package audio

import (
	"pedal/assets/sounds"
	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/navigation/geom"
	"pedal/world/town"
)

// RideOptions are what a ride's sound is made from.
type RideOptions struct {
	Town  *town.Town
	Lines map[guide.Line]*sounds.Clip // a line that is missing is only captioned
	Seed  uint64
}

// Ride is the sound of a ride through a town.
type Ride struct {
	mixer        *Mixer
	lines        map[guide.Line]*sounds.Clip
	town         *townSounds
	said, cheers int
}

// NewRide does all that is slow.
func NewRide(mixer *Mixer, o RideOptions) *Ride {
	return &Ride{mixer: mixer, lines: o.Lines, town: newTownSounds(o.Town, o.Seed)}
}

// Listen makes the sounds of one frame.
func (r *Ride) Listen(now *sim.Snapshot, head action.Pose, paused bool) {
	r.mixer.Begin(now, head)
	r.hearGuide(&now.Guide)
	r.hearBike(now.Player.Speed)
	r.town.hear(r.mixer, now.Player.At.Vec, now.Time)
	r.hearStreet(now)
	r.mixer.End(paused)
}

func (r *Ride) hearGuide(figure *guide.Figure) {
	from := Source{Space: Seat, At: figure.Offset, Height: action.EyeHeight}
	if figure.Said != r.said {
		r.mixer.Say(r.lines[figure.Saying], from)
	}
	r.mixer.MoveSpeaker(from)
	if figure.Cheers != r.cheers {
		from.Decibels = 6 // praise may come with words, and must be heard under them
		r.mixer.Play(sounds.Praise, from)
	}
	r.said, r.cheers = figure.Said, figure.Cheers
}

func (r *Ride) hearBike(speed float64) {
	const cruising = 3 // m/s
	pace := min(speed/cruising, 2)
	frontWheel := geom.V(0, -0.7)
	r.mixer.Loop(sounds.Tyres, 0, Source{Space: Seat, At: frontWheel, Decibels: Decibels(pace), Pitch: 0.6 + 0.4*pace})
	r.mixer.Loop(sounds.Wind, 0, Source{Space: Around, Decibels: 3 * (pace - 1)})
}
