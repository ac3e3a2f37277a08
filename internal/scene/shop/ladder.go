package shop

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pedal/internal/record"
	"pedal/internal/safefile"
	"pedal/internal/scene/shop/exposure"
	"pedal/internal/words"
)

// LadderFile is the built-in ladder, written out to be edited.
type LadderFile struct {
	File string `json:"file,omitzero"`
	Text string `json:"text,omitzero"` // if it went to no file
}

func (l LadderFile) WriteText(w io.Writer) {
	io.WriteString(w, l.Text)
	if l.File != "" {
		fmt.Fprintf(w, "Wrote %s. Edit it, then give it with 'pedal ladder give CODE %s'.\n", l.File, l.File)
	}
}

// NewLadder writes the built-in ladder to a new file, or with none returns it.
func NewLadder(path string) (LadderFile, error) {
	if path == "" {
		return LadderFile{Text: exposure.LadderText}, nil
	} else if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		return LadderFile{}, fmt.Errorf("%s exists, and may hold your own changes: choose another name", path)
	}
	return LadderFile{File: path}, safefile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, exposure.LadderText)
		return err
	})
}

// GiveLadderOptions start a patient on a ladder: a value, a file, or with neither the built-in one.
type GiveLadderOptions struct {
	Code   string
	Ladder *exposure.Ladder
	File   string
}

// GiveLadder replaces any ladder that the patient had. Their earlier visits stay as they are.
func GiveLadder(store *record.Store, o GiveLadderOptions) (_ *LadderProgress, err error) {
	ladder := exposure.DefaultLadder()
	if o.Ladder != nil {
		ladder, err = *o.Ladder, o.Ladder.Check()
	} else if o.File != "" {
		ladder, err = readLadder(o.File)
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be used: %w", strings.TrimSpace("the ladder "+o.File), err)
	}
	if err := record.GiveLadder(store, o.Code, ladder); err != nil {
		return nil, err
	}
	return LadderOf(store, o.Code, false)
}

func readLadder(path string) (exposure.Ladder, error) {
	const largest = 1 << 20 // bytes
	file, err := os.Open(path)
	if err != nil {
		return exposure.Ladder{}, fmt.Errorf("%w: check its name, or make one with 'pedal ladder new'", errors.Unwrap(err))
	}
	defer file.Close()
	// Windows' editors save with a byte-order mark, or as UTF-16.
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(file, 2*largest+4), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return exposure.Ladder{}, err
	} else if len(text) > largest {
		return exposure.Ladder{}, errors.New("it is over 1 MB: check that it is the right file")
	}
	return exposure.ParseLadder([]byte(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(text))))
}

// LadderProgress is how far up their ladder a patient is.
type LadderProgress struct {
	Code    string       `json:"code"`
	Advance int          `json:"advance_at"`
	Steps   []LadderStep `json:"steps"`
	Next    int          `json:"next"` // from 1; 0 at the top
	id      int64
}

// LadderStep is one step, and how it has gone.
type LadderStep struct {
	exposure.Exposure
	Visits   int  `json:"visits"`
	Passed   bool `json:"passed"` // by its latest visit
	Distress *int `json:"distress_end"`
}

// ShowLadder says how a patient's ladder stands.
func ShowLadder(store *record.Store, code string, simulated bool) (*LadderProgress, error) {
	progress, err := LadderOf(store, code, simulated)
	if progress == nil && err == nil {
		err = noLadder(code)
	}
	return progress, err
}

func noLadder(code string) error {
	return fmt.Errorf("%s has no ladder: give them one with 'pedal ladder give %s'", code, code)
}

// LadderOf is nil for a patient with no ladder. They go on from the step of
// their latest visit: again if it was not passed, and else one up.
func LadderOf(store *record.Store, code string, simulated bool) (*LadderProgress, error) {
	id, given, err := record.Ladder[exposure.Ladder](store, code)
	if id == 0 || err != nil {
		return nil, err
	}
	progress := &LadderProgress{Code: code, Advance: given.Advance, Next: 1, id: id}
	for _, step := range given.Steps {
		progress.Steps = append(progress.Steps, LadderStep{Exposure: step})
	}
	visits, err := visitsOf(store, code)
	for _, visit := range visits {
		number := visit.Visit.Step
		if visit.Visit.Ladder != id || visit.Void != "" || visit.Score == nil || visit.Simulated() && !simulated {
			continue
		}
		step := &progress.Steps[number-1]
		step.Visits, step.Passed, step.Distress = step.Visits+1, given.Passes(step.Exposure, visit.Score), visit.Score.Visit.DistressEnd
		progress.Next = number
		if step.Passed {
			progress.Next = (number + 1) % (len(progress.Steps) + 1)
		}
	}
	return progress, err
}

func (s *LadderProgress) summary() string {
	if s.Next == 0 {
		return fmt.Sprintf("at the top of a ladder of %s", words.Counted(len(s.Steps), "step"))
	}
	return strings.TrimSuffix(fmt.Sprintf("step %d of %d: %s", s.Next, len(s.Steps), words.OneLine(s.Steps[s.Next-1].Title)), ": ")
}

func (s *LadderProgress) WriteText(w io.Writer) {
	table := words.Table(w, "STEP\tTITLE\tITEMS\tCROWD\tNOISE\tNEARNESS\tSTARING\tVISITS\tLAST DISTRESS\tPASSED")
	for i, step := range s.Steps {
		fmt.Fprintf(table, "%d\t%s\t%d\t%d\t%g\t%g\t%g\t%d\t%s\t%s\n", i+1, words.OneLine(step.Title), step.Items, step.Crowd, step.Noise,
			step.Nearness, step.Staring, step.Visits, words.Count(step.Distress), words.YesNo(step.Passed))
	}
	table.Flush()
	fmt.Fprintf(w, "Next for %s: %s. Start it with 'pedal shop --patient %s'.\n", s.Code, s.summary(), s.Code)
}
