package speech

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pedal/assets/phrases"
	"pedal/assets/sounds"
	"pedal/internal/testenv"
)

func spoken(t *testing.T, language string, voice Voice, texts ...string) []*sounds.Clip {
	t.Helper()
	testenv.Needs(t, "espeak-ng")
	clips, err := Synthesize(t.Context(), language, voice, texts)
	if err != nil {
		t.Fatal(err)
	}
	return clips
}

func TestEveryLanguageAndVoiceIsItsOwn(t *testing.T) {
	var heard [][]int16
	check := func(language string, voice Voice) {
		clip := spoken(t, language, voice, "27 Café Straße")[0]
		if clip.Seconds() < 1 || clip.Seconds() > 5 || slices.Max(clip.Samples) < 10000 {
			t.Errorf("%s, voice %d: %.1f s, peak %d", language, voice, clip.Seconds(), slices.Max(clip.Samples))
		}
		if slices.ContainsFunc(heard, func(other []int16) bool { return slices.Equal(other, clip.Samples) }) {
			t.Errorf("%s, voice %d sounds like another", language, voice)
		}
		heard = append(heard, clip.Samples)
	}
	for _, language := range phrases.Languages() {
		check(language, Guide)
	}
	for _, voice := range []Voice{Woman, Man, Announcer} {
		check("en", voice)
	}
}

func TestNamesAreSpokenAndNeverObeyed(t *testing.T) {
	t.Chdir(t.TempDir())
	texts := []string{"-w made.wav", "--help", `"; touch made; $(touch made)`, `<audio src="made"/>`, "札幌駅", "caf\xe9\x00 nero"}
	for i, clip := range spoken(t, "en", Guide, texts...) {
		if clip == nil || clip.Seconds() < 0.2 {
			t.Errorf("%q was not spoken", texts[i])
		}
	}
	if made, _ := os.ReadDir("."); len(made) > 0 {
		t.Errorf("made %v", made)
	}
	clips := spoken(t, "en", Guide, "hello there", "[[hello]]\x01\nthere", "", " \n")
	if !slices.Equal(clips[0].Samples, clips[1].Samples) || clips[2] != nil || clips[3] != nil {
		t.Error("brackets, control characters or blanks made a sound")
	}
	if got := len([]rune(sanitize(strings.Repeat("é", 9999)))); got != maxLetters {
		t.Errorf("a long text keeps %d letters", got)
	}
}

func TestFailuresNameTheirRemedy(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("PATH", folder)
	expect := func(language, remedy string) {
		t.Helper()
		clips, err := Synthesize(t.Context(), language, Guide, []string{"a", "b", "c"})
		if err == nil || !strings.Contains(err.Error(), remedy) || strings.Contains(err.Error(), "\n") || len(clips) != 3 {
			t.Errorf("got %d clips and %v, want %q", len(clips), err, remedy)
		}
	}
	expect("en", "install espeak-ng")
	expect("--help", "choose one of")
	for _, script := range []string{"exit 1", "echo RIFF"} {
		if err := os.WriteFile(filepath.Join(folder, "espeak-ng"), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
			t.Fatal(err)
		}
		expect("en", "install it again")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Synthesize(ctx, "en", Guide, []string{"a"}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}
