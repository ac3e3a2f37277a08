package clinic

import (
	"context"
	"fmt"
	"strings"

	"pedal/assets/phrases"
	"pedal/assets/sounds"
	"pedal/device/action"
	"pedal/internal/app"
	"pedal/internal/audio"
	"pedal/internal/audio/speech"
	"pedal/internal/display"
	"pedal/internal/sim"
	"pedal/internal/therapy"
	"pedal/internal/view"
	"pedal/world/market/scenery"
)

// stagedTrip is a trip with its scene, words, looks and sound made ready.
type stagedTrip struct {
	*trip
	session  app.Session
	scene    *sim.Market
	stage    *view.Market // nil with no renderer
	sound    *audio.Shop  // nil if nobody would hear
	book     *phrases.ShopBook
	speeches []sim.Speech
	attended bool
}

func (e *equipment) stageTrip(t *trip) (_ *stagedTrip, err error) {
	s := &stagedTrip{trip: t, scene: sim.NewMarket(t.market, t.Options), attended: t.Script == "" && (e.attended() || t.Remote != nil)}
	if s.book, err = phrases.OpenShop(t.settings.Language); err != nil {
		return nil, err
	}
	s.session = app.Session{Scene: s.scene, Shot: t.Shot != ""}
	t.Files.earlier = s.scene.Trade(t.visit.Dials.ForShoppers(therapy.Lasting{}), t.traded)
	if t.Camera == "" {
		err := s.scene.Admit(t.market, sim.VisitorOptions{
			Inside: t.visit.Start == therapy.Inside, Items: t.visit.Items, Seed: t.Seed,
			Travel: t.Travel, Standing: t.Standing, Flat: e.Info().Kind == display.Window, Assistant: t.assistant,
		})
		if err != nil {
			return nil, err
		}
		s.speeches = s.scene.Snapshot().Visitor.Speeches()
	}
	if t.Script != "" {
		s.session.Simulate = sim.NewErrand(t.market, t.Script, t.Travel).Drive
	}
	s.stage = e.dressShop(&s.session, s.book, view.MarketOptions{
		Market: t.market, Title: t.title(), Camera: t.Camera, Speeches: s.speeches, Vignette: t.settings.Comfort.Vignette,
	})
	return s, nil
}

// dressShop gives a session the supermarket's looks. With no renderer, it is nil.
func (e *equipment) dressShop(session *app.Session, book *phrases.ShopBook, looks view.MarketOptions) *view.Market {
	if e.Renderer() == nil {
		return nil
	}
	looks.Printer = scenery.Printer{Atlas: e.Renderer().Atlas(), Book: book}
	stage, source := view.NewMarket(looks)
	session.Stage, session.Scenery = stage, source
	return stage
}

func (t *trip) title() string {
	title := strings.TrimSpace(t.Patient + "  " + t.visit.Shop)
	if t.visit.Step > 0 {
		title = fmt.Sprintf("%s  Step %d: %s", t.Patient, t.visit.Step, t.visit.Title)
	}
	if t.Script != "" {
		title += " (scripted)"
	}
	return title
}

var shopVoices = [...]speech.Voice{sim.Narrator: speech.Guide, sim.Loudspeaker: speech.Announcer, sim.OwnVoice: speech.Guide, sim.AWoman: speech.Woman, sim.AMan: speech.Man}

// voiceTrip speaks every line beforehand, if there is a track to play it on.
func (e *equipment) voiceTrip(ctx context.Context, s *stagedTrip, track *soundtrack) {
	if track == nil || s.Camera != "" {
		return
	}
	spoken := map[sim.Speech]*sounds.Clip{}
	for who, voice := range shopVoices {
		var lines []sim.Speech
		var texts []string
		for _, line := range s.speeches {
			if line.Voice == sim.Voice(who) {
				lines, texts = append(lines, line), append(texts, s.book.Say(line.Phrase, line.About))
			}
		}
		clips := e.speak(ctx, s.book.Language, voice, texts)
		for i, clip := range clips {
			spoken[lines[i]] = clip
		}
		if clips[0] == nil {
			break // there is no voice, and they have been told once
		}
	}
	s.sound = audio.NewShop(track.Mixer, spoken)
}

// direct is the session, with a director that writes to log.
func (s *stagedTrip) direct(log therapy.VisitLog, afterStep func()) app.Session {
	visit := therapy.NewVisit(therapy.VisitBrief{
		Exposure: s.visit.Exposure, Market: s.market, Settings: s.settings, StartEmpty: s.Crowd.StartEmpty,
		Limit: s.Seconds, Worn: s.worn.Seconds(), Attended: s.attended, Log: log,
	})
	s.session.Director = &relay{visit, s.Remote, s.sound, afterStep}
	if s.stage != nil {
		s.stage.Board = &visit.Board
	}
	if s.sound != nil {
		s.session.Listen = func(now *sim.Snapshot, head action.Pose) {
			s.sound.Listen(now, head, visit.Dials.Noise, visit.Calm || visit.Done)
		}
	}
	return s.session
}

// relay is a visit's director, joined to all else that must follow each step.
type relay struct {
	*therapy.Visit
	remote    *Remote
	sound     *audio.Shop
	afterStep func()
}

func (r *relay) Direct(input *sim.Input, now *sim.Snapshot) {
	r.remote.deliver(r.Visit, now)
	r.Visit.Direct(input, now)
}

func (r *relay) Observe(input *sim.Input, now *sim.Snapshot) {
	if r.Visit.Observe(input, now); now.Still {
		return
	}
	if r.afterStep(); r.sound != nil {
		r.sound.Notice(now)
	}
}
