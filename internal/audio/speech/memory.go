package speech

import (
	"context"
	"slices"
	"sync"

	"pedal/assets/sounds"
)

// mostRemembered is in samples: a quarter of an hour, or 40 MB.
const mostRemembered = 15 * 60 * rate

// Memory keeps what was synthesized, since one session says much the same as the last.
// The zero Memory is ready, for any goroutine.
type Memory struct {
	mutex   sync.Mutex
	clips   map[utterance]*sounds.Clip
	samples int
}

type utterance struct {
	language string
	voice    Voice
	text     string
}

// Synthesize is the function of that name, but its clips are shared and must not be changed.
func (m *Memory) Synthesize(ctx context.Context, language string, voice Voice, texts []string) ([]*sounds.Clip, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	var missing []string
	for _, text := range texts {
		if m.clips[utterance{language, voice, text}] == nil && !slices.Contains(missing, text) {
			missing = append(missing, text)
		}
	}
	made, err := Synthesize(ctx, language, voice, missing)
	clips := make([]*sounds.Clip, len(texts))
	for i, text := range texts {
		if clips[i] = m.clips[utterance{language, voice, text}]; clips[i] == nil {
			clips[i] = made[slices.Index(missing, text)]
		}
	}
	if m.clips == nil || m.samples > mostRemembered {
		m.clips, m.samples = map[utterance]*sounds.Clip{}, 0
	}
	for i, clip := range clips {
		if key := (utterance{language, voice, texts[i]}); clip != nil && m.clips[key] == nil {
			m.clips[key], m.samples = clip, m.samples+len(clip.Samples)
		}
	}
	return clips, err
}
