package ride

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pedal/internal/audio"
	"pedal/internal/display"
	"pedal/internal/equipment"
	"pedal/internal/session"
)

func TestRideWithNoVoiceWarnsOnceAndStillSounds(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	var told []string
	with := equipment.Options{Display: display.None, Notify: func(line string) { told = append(told, line) }}
	file := filepath.Join(t.TempDir(), "ride.wav")
	if _, err := run(t, openStore(t), with, Options{Options: session.Options{Simulated: "perfect", Seconds: 5, Sound: file}}); err != nil {
		t.Fatal(err)
	}
	if len(told) != 1 || !strings.Contains(told[0], "captions carry on") {
		t.Errorf("told %q", told)
	}
	wav, _ := os.ReadFile(file)
	if seconds := len(wav) / (4 * audio.Rate); seconds < 5 || slices.Max(wav[44:]) == 0 {
		t.Errorf("%d s of sound, or only silence", seconds)
	}
}
