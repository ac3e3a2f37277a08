package speech

import (
	"slices"
	"testing"

	"pedal/assets/sounds"
)

func TestMemorySynthesizesOnlyWhatIsNew(t *testing.T) {
	fresh := spoken(t, "en", Guide, "left", "right")
	var memory Memory
	say := func(language string, voice Voice, texts ...string) []*sounds.Clip {
		t.Helper()
		clips, err := memory.Synthesize(t.Context(), language, voice, texts)
		if err != nil {
			t.Fatal(err)
		}
		return clips
	}
	left := say("en", Guide, "left")[0]
	clips := say("en", Guide, "right", "", "left", "right")
	if clips[2] != left || clips[1] != nil || clips[0] != clips[3] {
		t.Error("a text was synthesized twice, or silence made a sound")
	}
	if !slices.Equal(left.Samples, fresh[0].Samples) || !slices.Equal(clips[0].Samples, fresh[1].Samples) {
		t.Error("a text has another's sound")
	}
	if say("en", Man, "left")[0] == left || say("de", Guide, "left")[0] == left {
		t.Error("one voice stood in for another")
	}

	memory.samples = mostRemembered + 1
	if say("en", Guide, "left")[0] != left || len(memory.clips) != 1 {
		t.Errorf("a full memory kept %d clips, and should keep only those last asked for", len(memory.clips))
	}

	t.Setenv("PATH", t.TempDir())
	if clips, err := memory.Synthesize(t.Context(), "en", Guide, []string{"new", "left"}); err == nil || clips[0] != nil || clips[1] != left {
		t.Errorf("with no voice it gave %v and %v", clips, err)
	}
}
