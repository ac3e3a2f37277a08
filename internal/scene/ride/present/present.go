package present

import (
	"cmp"
	"context"

	"pedal/assets/phrases"
	"pedal/assets/sounds"
	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/audio/speech"
	"pedal/internal/display"
	"pedal/internal/scene/ride/companion"
	"pedal/internal/scene/ride/cues"
	"pedal/internal/scene/ride/director"
	"pedal/internal/scene/ride/quiz"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/scene/ride/ridesound"
	"pedal/internal/scene/ride/rideview"
	"pedal/internal/session"
	"pedal/internal/towns"
	"pedal/internal/view"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/render"
)

// Ride is what there is to see and hear.
type Ride struct {
	Title     string
	Journey   *towns.Journey
	Scenery   func() view.Source // from PrepareScenery
	Sheet     cues.Sheet
	Hour      float64 // solar time; 0 for mid-morning
	Now       *ridesim.Snapshot
	Progress  *director.Progress
	Shown     *director.Shown // nil for a ride that shows no pictures
	Training  bool
	Questions bool         // they follow the ride
	Lines     []guide.Line // all that may be said
	Overlay   string       // the debug overlay to start with
	Behaviour func(geom.Pen, geom.Box)
}

// Attach adds the ride to a session's frames, as far as its equipment can show or sound it.
func (r Ride) Attach(ctx context.Context, s *session.Session) (*phrases.Book, error) {
	book := r.Sheet.Book
	var err error
	var lines []guide.Line
	var texts []string
	captions := map[guide.Line][]byte{}
	for _, line := range r.Lines {
		if _, listed := captions[line]; !listed {
			text := line.In(book)
			captions[line], lines, texts = []byte(text), append(lines, line), append(texts, text)
		}
	}
	if renderer, j := s.Equipment.Renderer(), r.Journey; renderer != nil {
		look := rideview.Options{
			Title: r.Title, Now: r.Now, Progress: r.Progress, Captions: captions,
			Town: j.Town, Route: j.Route, Home: j.To.Door, Comfort: s.Entry.Settings.Comfort, Hour: r.Hour,
		}
		if r.Sheet.Person {
			look.Person = companion.New(j.For(route.Walker).Footways(), s.Entry.Traveller())
		}
		var photos []func() (render.Pixels, error)
		look.Shown, look.Landmarks = cmp.Or(r.Shown, new(director.Shown)), r.Sheet.Landmarks
		look.Window = s.Equipment.Info().Kind == display.Window
		look.Album, photos = r.album()
		if r.Questions {
			for _, line := range quiz.Labels(r.Sheet.Landmarks) {
				captions[line] = []byte(line.In(book))
				renderer.Prepare(line.In(book))
			}
		}
		if look.Overlays, s.Frames.Overlay, err = r.overlays(); err != nil {
			return nil, err
		}
		renderer.Prepare(append([]string{r.Title, j.Town.Credit}, texts...)...)
		s.Frames.View = rideview.New(look)
		s.Frames.Scenery = r.Scenery()
		s.Frames.Scenery.Photos = photos
	}
	mixer, err := s.Mixer()
	if mixer == nil {
		return book, err
	}
	spoken := map[guide.Line]*sounds.Clip{}
	for i, clip := range s.Equipment.Speak(ctx, book.Language, speech.Guide, aloud(book, lines)) {
		spoken[lines[i]] = clip
	}
	for i, text := range texts {
		if recorded := r.Sheet.Voices[text]; recorded != nil {
			spoken[lines[i]] = recorded
		}
	}
	sound, status := ridesound.New(mixer, ridesound.Options{Town: r.Journey.Town, Lines: spoken, Seed: s.Entry.Seed}), &s.Supervisor.Status
	s.Frames.Listen = func(head action.Pose) { sound.Listen(r.Now, head, status.FadedOut || status.Pause != 0 || status.Done) }
	return book, nil
}

// RehearseLines has lines synthesized before Attach needs them.
func RehearseLines(ctx context.Context, s *session.Session, book *phrases.Book, lines []guide.Line) {
	s.Equipment.Rehearse(ctx, book.Language, speech.Guide, aloud(book, lines))
}

func aloud(book *phrases.Book, lines []guide.Line) []string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = book.Aloud(line.In(book))
	}
	return texts
}
