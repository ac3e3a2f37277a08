package audio_test

import (
	"strings"
	"testing"

	"pedal/assets/phrases"
	"pedal/assets/sounds"
	"pedal/behaviour/guide"
	"pedal/behaviour/traffic"
	"pedal/internal/audio"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/scene/ride/ridesound"
	"pedal/internal/sim"
	"pedal/internal/testenv/sketch"
	"pedal/navigation/geom"
	"pedal/world/town"
)

func square(middle geom.Vec, half float64) geom.Polygon {
	return geom.Polygon{{middle.Add(geom.V(-half, half)), middle.Add(geom.V(half, half)), middle.Add(geom.V(half, -half)), middle.Add(geom.V(-half, -half))}}
}

var (
	park, pond, fountain, church = geom.V(-1000, 0), geom.V(1000, 0), geom.V(0, 1000), geom.V(0, -1000)

	sampleTown = &town.Town{
		Bounds:    geom.BoxOf(geom.Vec{}).Grow(2000),
		Areas:     []town.Area{{Kind: "park", Outline: square(park, 100)}, {Kind: "water", Outline: square(pond.Add(geom.V(55, 0)), 50)}},
		Props:     []town.Prop{{Kind: "fountain", At: fountain}},
		Buildings: []town.Building{{Type: "church", Outline: square(church, 10)}},
	}
	turnLeft = guide.Line{Phrase: phrases.Left}
)

// heardRide is a ride's sound in a studio.
type heardRide struct {
	studio *audio.Studio
	sound  *ridesound.Sound
	now    ridesim.Snapshot
}

func rideSound(s *audio.Studio) *heardRide {
	return &heardRide{studio: s, sound: ridesound.New(s.Mixer, ridesound.Options{Town: sampleTown, Lines: map[guide.Line]*sounds.Clip{turnLeft: audio.Tone(700, 0.5)}})}
}

func (r *heardRide) listen(paused bool) {
	r.now.Snapshot = r.studio.Now
	r.sound.Listen(&r.now, r.studio.Head, paused)
}

func TestPlacesSoundLikeThemselves(t *testing.T) {
	for want, at := range map[string]geom.Vec{"wind": {}, "blackbird tit dove wind": park, "wind water": pond, "wind fountain": fountain, "bell wind": church} {
		s := audio.NewStudio()
		ride, heard := rideSound(s), new([sounds.Count]int)
		for s.Now.Player.At.Vec = at; s.Now.Time < 120; s.Now.Time += 0.1 {
			s.Hear(heard, func() { ride.listen(false) })
		}
		var got []string
		for sound := range sounds.Count {
			if heard[sound] > 0 {
				got = append(got, sound.String())
			}
		}
		if rung := heard[sounds.Bell]; strings.Join(got, " ") != want || rung > 3 {
			t.Errorf("at %v: heard %v with %d strokes of the bell, want %s", at, got, rung, want)
		}
	}
}

func TestTyresGrowLouderWithSpeedAndStayUnderSpeech(t *testing.T) {
	before := float64(audio.Silence)
	for _, speed := range []float64{0, 2, 4} {
		s := audio.NewStudio()
		ride := rideSound(s)
		s.Now.Player.Speed = speed
		level := s.Run(2, func(int) { ride.listen(false) }).After(1).Level()
		if level < before+3 || level > -34 {
			t.Errorf("%.1f dB at %v m/s, after %.1f", level, speed, before)
		}
		before = level
	}
}

func TestGuideIsHeardOnceFromWhereItFloats(t *testing.T) {
	s := audio.NewStudio()
	ride := rideSound(s)
	listen := func(int) { ride.listen(false) }
	ride.now.Guide = guide.Figure{Offset: geom.V(-1.5, -1), Saying: turnLeft, Said: 1}
	if heard := s.Run(0.5, listen); heard.At(700) < -17 || heard.Lean() > -3 {
		t.Errorf("the line is at %.1f dB, leaning %.1f dB", heard.At(700), heard.Lean())
	}
	ride.now.Guide.Saying, ride.now.Guide.Said = guide.Line{Phrase: phrases.Right}, 2 // which has no clip
	if level := s.Run(1.5, listen).After(0.1).Level(); level > -40 {
		t.Errorf("%.1f dB after it", level)
	}
	ride.now.Guide.Cheers++
	if chime := s.Run(0.5, listen).At(523.25); chime < -35 {
		t.Errorf("the chime is at %.1f dB", chime)
	}
}

func TestFramesAndBlocksAllocateNothing(t *testing.T) {
	s := audio.NewStudio()
	ride, frames := rideSound(s), 0
	if allocations := testing.AllocsPerRun(1, func() {
		for range 1000 {
			frames++
			s.Now.Time, s.Now.Player.At.Vec = float64(frames)/2, [...]geom.Vec{park, pond, fountain, church}[frames/50%4]
			ride.now.Guide = guide.Figure{Saying: turnLeft, Said: frames / 30, Cheers: frames / 70}
			ride.listen(frames%300 > 280)
			s.Render()
		}
	}); allocations > 0 {
		t.Errorf("%v allocations in 1000 frames", allocations)
	}
}

// BenchmarkListen is what a frame pays.
func BenchmarkListen(b *testing.B) {
	s := audio.NewStudio()
	ride := rideSound(s)
	s.Now.Player.At.Vec, s.Now.Player.Speed = pond, 3
	for b.Loop() {
		s.Now.Time += sim.Step
		ride.listen(false)
	}
}

func TestACrossingBeepsOnlyWithItsGreenFigure(t *testing.T) {
	in := sketch.Draw(t, sketch.Street(-80, 0, 0, 0, 80, 0), sketch.Street(0, -80, 0, 0, 0, 80))
	in.Props = append(in.Props, town.Prop{Kind: "traffic_signals"})
	crowds := ridesim.DefaultCrowds()
	crowds.People = 0
	scene, err := ridesim.NewTown(ridesim.TownOptions{Town: in.Town, Lesson: guide.Lesson{Streets: in.Ways}, Start: geom.V(6, 4).On(0), Comfort: sim.DefaultComfort(), Crowds: &crowds})
	if err != nil {
		t.Fatal(err)
	}
	s := audio.NewStudio()
	ride, now, beeped := rideSound(s), scene.Snapshot(), false
	ride.now.Street = now.Street
	for s.Now.Player = now.Player; now.Time < 60; scene.Step(&ridesim.Input{}) {
		ride.listen(false)
		beeps := s.Loops(sounds.WalkSignal())
		beeped = beeped || beeps
		if figure := now.Street.Traffic.PedestrianLights[0].Figure(); beeps != (figure == traffic.GreenFigure) {
			t.Fatalf("beeping is %v with figure %d", beeps, figure)
		}
	}
	if !beeped {
		t.Error("the green figure never came")
	}
}
