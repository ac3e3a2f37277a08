package profile

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"pedal/internal/safefile"
)

const (
	aroundMiss   = 2 * time.Second  // kept before a missed frame, and after it
	missCooldown = 30 * time.Second // between files, so that a slow PC is not made slower
	maxMissFiles = 20
)

// missRecorder keeps the latest frames, and saves a trace of those round a missed one.
// A nil missRecorder does nothing.
type missRecorder struct {
	folder, about string
	recent        []Frame
	missedAt      time.Duration // of the frame that is waiting to be saved; 0 for none
	cooldownEnd   time.Duration
}

func (m *missRecorder) add(f *Frame) {
	if m == nil {
		return
	}
	if m.missedAt != 0 && f.Began > m.missedAt+aroundMiss {
		m.flush()
	}
	if m.missedAt == 0 && f.Missed > 0 && f.Began >= m.cooldownEnd {
		m.missedAt = f.Began
	}
	if m.missedAt == 0 && len(m.recent) == cap(m.recent) {
		m.dropBefore(f.Began - aroundMiss)
	}
	m.recent = append(m.recent, *f)
}

func (m *missRecorder) dropBefore(limit time.Duration) {
	m.recent = slices.DeleteFunc(m.recent, func(f Frame) bool { return f.Ended+f.Period < limit })
}

// flush saves the pending trace. Errors are ignored, since the records count
// missed frames too, and warn of a full disk.
func (m *missRecorder) flush() {
	if m == nil || m.missedAt == 0 {
		return
	}
	// The frame that took too long is the one before the miss.
	if i := slices.IndexFunc(m.recent, func(f Frame) bool { return f.Began == m.missedAt }); i > 0 {
		m.dropBefore(m.recent[i-1].Began - aroundMiss)
	}
	name := epoch.Add(m.missedAt).Format("missed-2006-01-02-150405.json")
	m.missedAt, m.cooldownEnd = 0, m.missedAt+missCooldown
	os.Mkdir(m.folder, 0o770)
	safefile.Write(filepath.Join(m.folder, name), func(w io.Writer) error {
		t := newTraceWriter(w, m.about)
		for i := range m.recent {
			t.frame(&m.recent[i])
		}
		return t.end()
	})
	entries, _ := os.ReadDir(m.folder)
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		ours, _ := filepath.Match("missed-*.json", e.Name())
		return !ours
	})
	for _, old := range entries[:max(len(entries)-maxMissFiles, 0)] {
		os.Remove(filepath.Join(m.folder, old.Name()))
	}
}
