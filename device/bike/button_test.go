package bike

import (
	"slices"
	"testing"
	"time"

	"pedal/device/action"
)

func TestAPressAsksForAHintAndALongPressPauses(t *testing.T) {
	// Each letter is a quarter of a second: # down, . up.
	for held, want := range map[string][]action.Buttons{
		".#.":             {action.Hint},
		".####.#.":        {action.Hint, action.Hint},
		".############..": {action.Halt},
		".######.#.":      {action.Halt, action.Hint},
		"########.":       nil,
	} {
		var b button
		var got []action.Buttons
		for i, state := range held {
			if pressed := b.read(state == '#', time.Unix(1, 0).Add(time.Duration(i)*time.Second/4)); pressed != 0 {
				got = append(got, pressed)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s pressed %v, want %v", held, got, want)
		}
	}
}
