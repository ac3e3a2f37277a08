package clinic

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pedal/internal/record"
	"pedal/internal/record/report"
	"pedal/internal/safefile"
	"pedal/internal/therapy"
)

// LadderFile is the built-in ladder, written out to be edited.
type LadderFile struct {
	File string `json:"file,omitzero"`
	Text string `json:"text,omitzero"` // if it went to no file
}

func (l LadderFile) WriteText(w io.Writer) {
	if io.WriteString(w, l.Text); l.File != "" {
		fmt.Fprintf(w, "Wrote %s. Edit it, then give it with 'pedal ladder give CODE %s'.\n", l.File, l.File)
	}
}

// NewLadder writes the built-in ladder to a new file, or with none returns it.
func NewLadder(path string) (LadderFile, error) {
	if path == "" {
		return LadderFile{Text: therapy.LadderText}, nil
	} else if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		return LadderFile{}, fmt.Errorf("%s exists, and may hold your own changes: choose another name", path)
	}
	return LadderFile{File: path}, safefile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, therapy.LadderText)
		return err
	})
}

// GiveLadderOptions start a patient on a ladder: a value, a file, or with neither the built-in one.
type GiveLadderOptions struct {
	PatientOptions
	Ladder *therapy.Ladder
	File   string
}

// GiveLadder replaces any ladder that the patient had. Their earlier visits stay as they are.
func GiveLadder(o GiveLadderOptions) (_ *LadderStanding, err error) {
	ladder := therapy.DefaultLadder()
	if o.Ladder != nil {
		ladder, err = *o.Ladder, o.Ladder.Check()
	} else if o.File != "" {
		ladder, err = readLadder(o.File)
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be used: %w", strings.TrimSpace("the ladder "+o.File), err)
	}
	return withRecords(o.Data, func(store *record.Store) (*LadderStanding, error) {
		if err := store.GiveLadder(o.Code, ladder); err != nil {
			return nil, err
		}
		return ladderOf(store, o.Code, false)
	})
}

func readLadder(path string) (therapy.Ladder, error) {
	const largest = 1 << 20 // bytes
	file, err := os.Open(path)
	if err != nil {
		return therapy.Ladder{}, fmt.Errorf("%w: check its name, or make one with 'pedal ladder new'", errors.Unwrap(err))
	}
	defer file.Close()
	// Windows' editors save with a byte-order mark, or as UTF-16.
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(file, 2*largest+4), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return therapy.Ladder{}, err
	} else if len(text) > largest {
		return therapy.Ladder{}, errors.New("it is over 1 MB: check that it is the right file")
	}
	return therapy.ParseLadder([]byte(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(text))))
}

// LadderStanding is how far up their ladder a patient is.
type LadderStanding struct {
	Code    string       `json:"code"`
	Advance int          `json:"advance_at"`
	Steps   []LadderStep `json:"steps"`
	Next    int          `json:"next"` // from 1; 0 at the top
	id      int64
}

// LadderStep is one step, and how it has gone.
type LadderStep struct {
	therapy.Exposure
	Visits   int  `json:"visits"`
	Passed   bool `json:"passed"` // by its latest visit
	Distress *int `json:"distress_end"`
}

// ShowLadder says how a patient's ladder stands.
func ShowLadder(o StandingOptions) (*LadderStanding, error) {
	return withRecords(o.Data, func(store *record.Store) (*LadderStanding, error) {
		standing, err := ladderOf(store, o.Code, o.Simulated)
		if standing == nil && err == nil {
			err = noLadder(o.Code)
		}
		return standing, err
	})
}

func noLadder(code string) error {
	return fmt.Errorf("%s has no ladder: give them one with 'pedal ladder give %s'", code, code)
}

// ladderOf is nil for a patient with no ladder. They go on from the step of
// their latest visit: again if it was not passed, and else one up.
func ladderOf(store *record.Store, code string, simulated bool) (*LadderStanding, error) {
	given, err := store.Ladder(code)
	if given == nil {
		return nil, err
	}
	standing := &LadderStanding{Code: code, Advance: given.Advance, Next: 1, id: given.ID}
	for _, step := range given.Steps {
		standing.Steps = append(standing.Steps, LadderStep{Exposure: step})
	}
	visits, err := scoredVisits(store, code)
	for _, visit := range visits {
		number := visit.Visit.Step
		if visit.Visit.Ladder != given.ID || visit.Void != "" || visit.Score == nil || visit.Simulated() && !simulated {
			continue
		}
		step := &standing.Steps[number-1]
		step.Visits, step.Passed, step.Distress = step.Visits+1, given.Passes(step.Exposure, visit.Score), visit.Score.Visit.DistressEnd
		if standing.Next = number; step.Passed {
			standing.Next = (number + 1) % (len(standing.Steps) + 1)
		}
	}
	return standing, err
}

func (s *LadderStanding) summary() string {
	if s.Next == 0 {
		return fmt.Sprintf("at the top of a ladder of %s", counted(len(s.Steps), "step"))
	}
	return strings.TrimSuffix(fmt.Sprintf("step %d of %d: %s", s.Next, len(s.Steps), oneLine(s.Steps[s.Next-1].Title)), ": ")
}

func (s *LadderStanding) WriteText(w io.Writer) {
	table := textTable(w, "STEP\tTITLE\tITEMS\tCROWD\tNOISE\tNEARNESS\tSTARING\tVISITS\tLAST DISTRESS\tPASSED")
	for i, step := range s.Steps {
		fmt.Fprintf(table, "%d\t%s\t%d\t%d\t%g\t%g\t%g\t%d\t%s\t%s\n", i+1, oneLine(step.Title), step.Items, step.Crowd, step.Noise,
			step.Nearness, step.Staring, step.Visits, report.Count(step.Distress), report.YesNo(step.Passed))
	}
	table.Flush()
	fmt.Fprintf(w, "Next for %s: %s. Start it with 'pedal shop --patient %s'.\n", s.Code, s.summary(), s.Code)
}

func writeVisits(w io.Writer, visits []PastRide) {
	if len(visits) == 0 {
		return
	}
	table := textTable(w, "\nVISIT\tSTARTED\tSUPERMARKET\tOUTCOME\tTIME\tDISTRESS: START, PEAK, END\t")
	for _, past := range visits {
		fmt.Fprintf(table, "%d\t%s\t%s\t", past.ID, past.Started.Format("2006-01-02 15:04"), oneLine(report.VisitTitle(past.Ride.Visit)))
		if score := past.Score; score != nil {
			fmt.Fprintf(table, "%s\t%s\t%s, %s, %s\t", report.VisitEnding(*score.EndedBy), report.Minutes(score.Duration),
				report.Count(score.Visit.DistressStart), report.Count(score.Visit.DistressPeak), report.Count(score.Visit.DistressEnd))
		}
		if past.Simulated {
			fmt.Fprint(table, "simulated ")
		}
		if past.Void != "" {
			fmt.Fprint(table, "void: ", oneLine(past.Void))
		}
		fmt.Fprintln(table)
	}
	table.Flush()
}
