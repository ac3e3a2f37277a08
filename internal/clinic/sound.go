package clinic

import (
	"context"
	"fmt"

	"pedal/assets/phrases"
	"pedal/assets/sounds"
	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/app"
	"pedal/internal/audio"
	"pedal/internal/audio/speech"
	"pedal/internal/sim"
)

// DefaultVolume leaves room to turn it up for someone who is hard of hearing.
const DefaultVolume = 80

// SoundOptions say how loud the equipment is.
type SoundOptions struct {
	Mute   bool     // open no device; a sound file is still written
	Volume *float64 // percent; nil for DefaultVolume
}

// speakers are the equipment's sound, which outlives any one ride.
type speakers struct {
	device *audio.Device // nil if nobody listens, or there is none
	volume float64       // 0 to 1
}

// openSpeakers never fails: without sound, captions carry on.
func (e *equipment) openSpeakers(o SoundOptions) {
	if e.volume = DefaultVolume / 100.0; o.Volume != nil {
		e.volume = *o.Volume / 100
	}
	if o.Mute || e.volume == 0 || !e.Info().Watched {
		return
	}
	var err error
	if e.device, err = audio.OpenDevice(); err != nil {
		e.notify(fmt.Sprintf("%v; captions carry on", err))
	}
}

func (s *speakers) closeSpeakers() {
	if s.device != nil {
		s.device.Close()
	}
}

// soundtrack is the sound of one session.
type soundtrack struct {
	*audio.Mixer
	recording *audio.Recording // nil with no file
}

// soundtrack plays on the speakers, and into a WAV file if one is named. It is
// nil if nobody would hear it.
func (e *equipment) soundtrack(file string) (_ *soundtrack, err error) {
	var outputs []audio.Output
	switch {
	case e.device == nil:
	case e.device.Err() != nil:
		e.notify("the sound device has stopped: check its cable, and start Pedal again; captions carry on")
	default:
		if outputs = append(outputs, e.device); !e.device.Reaches(e.Info().Audio) {
			e.notify("sound is not going to the headset: choose its headphones as the output, in Windows' Settings under System, Sound")
		}
	}
	track := new(soundtrack)
	if file != "" {
		if track.recording, err = audio.Record(file, e.hurried()); err != nil {
			return nil, err
		}
		outputs = append(outputs, track.recording)
	}
	if outputs == nil {
		return nil, nil
	}
	track.Mixer = audio.NewMixer(e.volume, outputs...)
	return track, nil
}

// Close finishes the file, once the session is over.
func (t *soundtrack) Close() error {
	if t == nil || t.recording == nil {
		return nil
	}
	return t.recording.Close()
}

// speak makes a clip of each text. Without a voice it warns, and they are nil.
func (e *equipment) speak(ctx context.Context, language string, voice speech.Voice, texts []string) []*sounds.Clip {
	e.Announce("Preparing speech")
	defer e.Announce("")
	clips, err := speech.Prepare(ctx, language, voice, texts)
	if err != nil && ctx.Err() == nil {
		e.notify(fmt.Sprintf("%v; captions carry on", err))
	}
	return clips
}

// rideSound is a ride's sound, made ready. A nil one is silence.
type rideSound struct {
	track *soundtrack
	ride  *audio.Ride
}

func (e *equipment) prepareSound(ctx context.Context, l *lesson, lines []guide.Line, o RideOptions) (*rideSound, error) {
	book, err := phrases.Open(l.settings.Language)
	if err != nil {
		return nil, err
	}
	track, err := e.soundtrack(o.Sound)
	if track == nil {
		return nil, err
	}
	var distinct []guide.Line
	var texts []string
	spoken := map[guide.Line]*sounds.Clip{}
	for _, line := range lines {
		if _, listed := spoken[line]; !listed {
			spoken[line], distinct, texts = nil, append(distinct, line), append(texts, book.Say(line.Phrase, line.About))
		}
	}
	for i, clip := range e.speak(ctx, book.Language, speech.Guide, texts) {
		spoken[distinct[i]] = clip
	}
	return &rideSound{track, audio.NewRide(track.Mixer, audio.RideOptions{Town: l.town, Lines: spoken, Seed: o.Seed})}, nil
}

// join has a session make the sound.
func (s *rideSound) join(session *app.Session) {
	if s != nil {
		status := session.Director.Standing()
		session.Listen = func(now *sim.Snapshot, head action.Pose) {
			s.ride.Listen(now, head, status.Calm || status.Pause != 0 || status.Done)
		}
	}
}

func (s *rideSound) Close() error {
	if s == nil {
		return nil
	}
	return s.track.Close()
}
