package ridesound

import (
	"pedal/assets/sounds"
	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/audio"
	"pedal/internal/scene/ride/ridesim"
	"pedal/navigation/geom"
	"pedal/world/town"
)

// Options are what a ride's sound is made from.
type Options struct {
	Town  *town.Town
	Lines map[guide.Line]*sounds.Clip // a line that is missing is only captioned
	Seed  uint64
}

// Sound is the sound of a ride through a town.
type Sound struct {
	mixer        *audio.Mixer
	lines        map[guide.Line]*sounds.Clip
	town         *townSounds
	walkSignal   *sounds.Clip
	said, cheers int
}

// New does all that is slow.
func New(mixer *audio.Mixer, o Options) *Sound {
	return &Sound{mixer: mixer, lines: o.Lines, town: newTownSounds(o.Town, o.Seed), walkSignal: sounds.WalkSignal()}
}

// Listen makes the sounds of one frame.
func (r *Sound) Listen(now *ridesim.Snapshot, head action.Pose, paused bool) {
	r.mixer.Begin(&now.Snapshot, head)
	r.hearGuide(&now.Guide)
	r.hearBike(now.Player.Speed)
	r.town.hear(r.mixer, now.Player.At.Vec, now.Time)
	r.hearStreet(now)
	r.mixer.End(paused)
}

func (r *Sound) hearGuide(figure *guide.Figure) {
	from := audio.Source{Space: audio.Seat, At: figure.Offset, Height: action.EyeHeight}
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

func (r *Sound) hearBike(speed float64) {
	const cruising = 3 // m/s
	pace := min(speed/cruising, 2)
	frontWheel := geom.V(0, -0.7)
	r.mixer.Loop(sounds.Tyres, 0, audio.Source{Space: audio.Seat, At: frontWheel, Decibels: audio.Decibels(pace), Pitch: 0.6 + 0.4*pace})
	r.mixer.Loop(sounds.Wind, 0, audio.Source{Space: audio.Around, Decibels: 3 * (pace - 1)})
}
