package ride

import (
	"context"

	"pedal/assets/phrases"
	"pedal/assets/sounds"
	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/audio/speech"
	"pedal/internal/scene/ride/ridesound"
	"pedal/internal/scene/ride/rideview"
	"pedal/internal/session"
	"pedal/internal/view"
	"pedal/navigation/geom"
	"pedal/world/town/scenery"
)

// present gives a ride or its replay a picture and sound, with all the lines that may be said.
func (p *plan) present(ctx context.Context, s *session.Session, look rideview.Options, lines []guide.Line, behaviour func(geom.Pen, geom.Box)) (*phrases.Book, error) {
	book, err := phrases.Open(s.Entry.Settings.Language)
	if err != nil {
		return nil, err
	}
	var distinct []guide.Line
	var texts []string
	look.Captions = map[guide.Line][]byte{}
	for _, line := range lines {
		if _, listed := look.Captions[line]; !listed {
			text := book.Say(line.Phrase, line.About)
			look.Captions[line], distinct, texts = []byte(text), append(distinct, line), append(texts, text)
		}
	}
	if renderer, j := s.Equipment.Renderer(), p.journey; renderer != nil {
		look.Town, look.Route, look.Home, look.Comfort, look.Hour = j.Town, j.Route, j.To.Door, s.Entry.Settings.Comfort, p.Hour
		if look.Overlays, s.Frames.Overlay, err = p.overlays(behaviour); err != nil {
			return nil, err
		}
		renderer.Prepare(append([]string{look.Title, j.Town.Credit}, texts...)...)
		s.Frames.View, s.Frames.Scenery = rideview.New(look), view.TownSource(scenery.New(j.Town, scenery.Options{Atlas: renderer.Atlas(), Dressing: p.dressing}))
	}
	mixer, err := s.Mixer()
	if mixer == nil {
		return book, err
	}
	spoken := map[guide.Line]*sounds.Clip{}
	for i, clip := range s.Equipment.Speak(ctx, book.Language, speech.Guide, texts) {
		spoken[distinct[i]] = clip
	}
	sound, status := ridesound.New(mixer, ridesound.Options{Town: p.journey.Town, Lines: spoken, Seed: s.Entry.Seed}), &s.Supervisor.Status
	s.Frames.Listen = func(head action.Pose) { sound.Listen(look.Now, head, status.Calm || status.Pause != 0 || status.Done) }
	return book, nil
}
