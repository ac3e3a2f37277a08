package audio

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pedal/assets/phrases"
	"pedal/assets/sounds"
	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/scene/ride/ridesound"
	"pedal/internal/sim"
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

func (s *studio) ride() *ridesound.Sound {
	return ridesound.New(s.Mixer, ridesound.Options{Town: sampleTown, Lines: map[guide.Line]*sounds.Clip{turnLeft: tone(700, 0.5)}})
}

func TestPlacesSoundLikeThemselves(t *testing.T) {
	for want, at := range map[string]geom.Vec{"wind": {}, "blackbird tit dove wind": park, "wind water": pond, "wind fountain": fountain, "bell wind": church} {
		s := newStudio()
		ride, heard := s.ride(), map[*sounds.Clip]int{}
		for s.now.Player.At.Vec = at; s.now.Time < 120; s.now.Time += 0.1 {
			shot := s.frame.shot
			ride.Listen(&s.now, s.head, false)
			for _, c := range s.frame.loops[:s.frame.looping] {
				heard[c.clip]++
			}
			if s.frame.shot > shot {
				heard[s.frame.shots[shot%MostShots].clip]++
			}
		}
		var got []string
		for sound := range sounds.Count {
			if heard[&s.clips[sound]] > 0 {
				got = append(got, sound.String())
			}
		}
		if rung := heard[&s.clips[sounds.Bell]]; strings.Join(got, " ") != want || rung > ridesound.strokes {
			t.Errorf("at %v: heard %v with %d strokes of the bell, want %s", at, got, rung, want)
		}
	}
}

func TestTyresGrowLouderWithSpeedAndStayUnderSpeech(t *testing.T) {
	before := float64(silence)
	for _, speed := range []float64{0, 2, 4} {
		s := newStudio()
		ride := s.ride()
		s.now.Player.Speed = speed
		level := s.run(2, func(int) { ride.Listen(&s.now, s.head, false) }).after(1).level()
		if level < before+3 || level > -34 {
			t.Errorf("%.1f dB at %v m/s, after %.1f", level, speed, before)
		}
		before = level
	}
}

func TestGuideIsHeardOnceFromWhereItFloats(t *testing.T) {
	s := newStudio()
	ride := s.ride()
	listen := func(int) { ride.Listen(&s.now, s.head, false) }
	s.now.Guide = guide.Figure{Offset: geom.V(-1.5, -1), Saying: turnLeft, Said: 1}
	if heard := s.run(0.5, listen); heard.at(700) < -17 || heard.lean() > -3 {
		t.Errorf("the line is at %.1f dB, leaning %.1f dB", heard.at(700), heard.lean())
	}
	s.now.Guide.Saying, s.now.Guide.Said = guide.Line{Phrase: phrases.Right}, 2 // which has no clip
	if level := s.run(1.5, listen).after(0.1).level(); level > -40 {
		t.Errorf("%.1f dB after it", level)
	}
	s.now.Guide.Cheers++
	if chime := s.run(0.5, listen).at(523.25); chime < -35 {
		t.Errorf("the chime is at %.1f dB", chime)
	}
}

func TestFramesAndBlocksAllocateNothing(t *testing.T) {
	s := newStudio()
	ride, frames := s.ride(), 0
	var pcm [pcmSize]byte
	if allocations := testing.AllocsPerRun(1, func() {
		for range 1000 {
			frames++
			s.now.Time, s.now.Player.At.Vec = float64(frames)/2, [...]geom.Vec{park, pond, fountain, church}[frames/50%4]
			s.now.Guide = guide.Figure{Saying: turnLeft, Said: frames / 30, Cheers: frames / 70}
			ride.Listen(&s.now, s.head, frames%300 > 280)
			s.stream.Read(pcm[:])
		}
	}); allocations > 0 {
		t.Errorf("%v allocations in 1000 frames", allocations)
	}
}

func TestRecordingKeepsSceneTime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ride.wav")
	recording, err := Record(path, true)
	if err != nil {
		t.Fatal(err)
	}
	m := NewMixer(1, recording)
	for step := range 10*sim.Rate + 1 {
		if m.Begin(&sim.Snapshot{Time: float64(step) * sim.Step}, action.Seated()); step == 9*sim.Rate {
			m.Say(tone(700, 5), Source{At: geom.V(1, 0)})
		}
		m.End(false)
	}
	if err := recording.Close(); err != nil {
		t.Fatal(err)
	}
	wav, _ := os.ReadFile(path)
	if size := binary.LittleEndian.Uint32(wav[40:]); string(wav[8:16]) != "WAVEfmt " || int(size) != len(wav)-44 {
		t.Fatalf("the header %q is wrong for %d bytes", wav[:44], len(wav))
	}
	heard := take{}.withPCM(wav[44:])
	early, line := decibels(heard[right][:9*Rate]), decibels(heard[right][9*Rate:10*Rate])
	if seconds := float64(len(heard[left])) / Rate; math.Abs(seconds-10.25) > 0.02 || early > silence || line < -17 || heard.after(10.2).level() > -90 {
		t.Errorf("%.2f s, with %.1f dB before the line and %.1f in it", seconds, early, line)
	}
}

func TestRecordingFailsBeforeTheRide(t *testing.T) {
	if _, err := Record(filepath.Join(t.TempDir(), "absent", "ride.wav"), true); err == nil || !strings.Contains(err.Error(), "folder exists") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkListen is what a frame pays.
func BenchmarkListen(b *testing.B) {
	s := newStudio()
	ride := s.ride()
	s.now.Player.At.Vec, s.now.Player.Speed = pond, 3
	for b.Loop() {
		s.now.Time += sim.Step
		ride.Listen(&s.now, s.head, false)
	}
}
