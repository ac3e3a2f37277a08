package audio

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/navigation/geom"
)

func TestRecordingKeepsSceneTime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ride.wav")
	recording, err := Record(path, true)
	if err != nil {
		t.Fatal(err)
	}
	m := NewMixer(1, recording)
	for step := range 10*sim.Rate + 1 {
		m.Begin(&sim.Snapshot{Time: float64(step) * sim.Step}, action.Seated())
		if step == 9*sim.Rate {
			m.Say(Tone(700, 5), Source{At: geom.V(1, 0)})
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
	if seconds := float64(len(heard[left])) / Rate; math.Abs(seconds-10.25) > 0.02 || early > Silence || line < -17 || heard.After(10.2).Level() > -90 {
		t.Errorf("%.2f s, with %.1f dB before the line and %.1f in it", seconds, early, line)
	}
}

func TestRecordingFailsBeforeTheRide(t *testing.T) {
	if _, err := Record(filepath.Join(t.TempDir(), "absent", "ride.wav"), true); err == nil || !strings.Contains(err.Error(), "folder exists") {
		t.Errorf("got %v", err)
	}
}
