package equipment

import (
	"context"
	"fmt"

	"pedal/assets/phrases"
	"pedal/assets/sounds"
	"pedal/internal/audio"
	"pedal/internal/audio/speech"
	"pedal/internal/garden"
)

// defaultVolume leaves room to turn it up for someone who is hard of hearing.
const defaultVolume = 80

// SoundOptions say how loud the equipment is.
type SoundOptions struct {
	Mute   bool     // open no device; a sound file is still written
	Volume *float64 // percent; nil for defaultVolume
}

// speakers are the equipment's sound, which outlives any one session.
type speakers struct {
	device *audio.Device // nil if nobody listens, or there is none
	volume float64       // 0 to 1
	spoken speech.Memory
}

// openSpeakers never fails: without sound, captions carry on.
func (e *Equipment) openSpeakers(o SoundOptions) {
	e.volume = defaultVolume / 100.0
	if o.Volume != nil {
		e.volume = *o.Volume / 100
	}
	if o.Mute || e.volume == 0 || !e.Info().Visible {
		return
	}
	var err error
	if e.device, err = audio.OpenDevice(); err != nil {
		e.Notify(fmt.Sprintf("%v; captions carry on", err))
		return
	}
	birds := e.device.Beside()
	go func() { e.Garden.SetSound(garden.NewSound(audio.NewMixer(e.volume, birds))) }() // nothing need wait for them
}

func (s *speakers) closeSpeakers() {
	if s.device != nil {
		s.device.Close()
	}
}

// Soundtrack is the sound of one session.
type Soundtrack struct {
	*audio.Mixer
	recording *audio.Recording // nil with no file
}

// Soundtrack plays on the speakers, and into a WAV file if one is named. It is
// nil if nobody would hear it.
func (e *Equipment) Soundtrack(file string) (_ *Soundtrack, err error) {
	var outputs []audio.Output
	switch {
	case e.device == nil:
	case e.device.Err() != nil:
		e.Notify("the sound device has stopped: check its cable, and start Pedal again; captions carry on")
	default:
		outputs = append(outputs, e.device)
		if !e.device.Reaches(e.Info().Audio) {
			e.Notify("sound is not going to the headset: choose its headphones as the output, in Windows' Settings under System, Sound")
		}
	}
	track := new(Soundtrack)
	if file != "" {
		if track.recording, err = audio.Record(file, e.Unpaced()); err != nil {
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
func (t *Soundtrack) Close() error {
	if t == nil || t.recording == nil {
		return nil
	}
	return t.recording.Close()
}

// Speak makes a clip of each text. Without a voice it warns, and they are nil.
func (e *Equipment) Speak(ctx context.Context, language string, voice speech.Voice, texts []string) []*sounds.Clip {
	e.Announce("Preparing speech")
	defer e.Announce("")
	clips, err := e.spoken.Synthesize(ctx, language, voice, texts)
	if err != nil && ctx.Err() == nil {
		e.Notify(fmt.Sprintf("%v; captions carry on", err))
	}
	return clips
}

// Rehearse spares a later Speak its time, and tells nobody of it.
func (e *Equipment) Rehearse(ctx context.Context, language string, voice speech.Voice, texts []string) {
	if e.device != nil {
		e.spoken.Synthesize(ctx, language, voice, texts)
	}
}

// GuideBreathing starts the garden's guide to slow breathing, in a book's language. It needs a renderer.
func (e *Equipment) GuideBreathing(ctx context.Context, book *phrases.Book) {
	e.Garden.Guide(garden.NewScript(book, e.Renderer().Prepare, func(texts []string) []*sounds.Clip {
		if e.device == nil {
			return nil
		}
		return e.Speak(ctx, book.Language, speech.Guide, texts)
	}))
}
