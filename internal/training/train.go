package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pedal/behaviour/assist"
	"pedal/internal/safefile"
	"pedal/internal/session"
	"pedal/internal/training/evaluation"
	"pedal/internal/words"
)

// TrainOptions ask for a new model.
type TrainOptions struct {
	Data string // the data folder, which must exist
	// Recordings are files to learn from. With none, it is those in the data
	// folder, or if there are none of those, or with Scripted, the scripted demonstrator.
	Recordings  []string
	Scripted    bool
	Frames      int // for the scripted demonstrator to make
	Corrections int // frames that the scripted demonstrator adds to recordings
	Passes      int
	Dropout     float64 // the share of the paper's rates
	Output      string  // "" is the data folder's model, which rides then use
	Seed        uint64
	Progress    io.Writer
}

// Trained describes a model that was made.
type Trained struct {
	Model    string         `json:"model"`
	Plot     string         `json:"plot"`
	Scripted bool           `json:"scripted"`
	Rides    int            `json:"rides"`
	Frames   int            `json:"frames"`
	Recorded int            `json:"recorded_frames"` // the rest are the scripted demonstrator's
	Seconds  float64        `json:"duration_s"`
	Losses   []assist.Curve `json:"losses"`
}

// Train makes a model. The old one stays until the new one is whole.
func Train(ctx context.Context, o TrainOptions) (*Trained, error) {
	began := time.Now()
	if len(o.Recordings) == 0 && !o.Scripted {
		entries, _ := os.ReadDir(filepath.Join(o.Data, recordingsFolder)) // there may be none
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == recordingExtension {
				o.Recordings = append(o.Recordings, filepath.Join(o.Data, recordingsFolder, entry.Name()))
			}
		}
	}
	result := &Trained{Model: cmp.Or(o.Output, filepath.Join(o.Data, session.OwnModel)), Scripted: len(o.Recordings) == 0}
	result.Plot = strings.TrimSuffix(result.Model, filepath.Ext(result.Model)) + "-loss.svg"
	if err := checkOutput(result.Model); err != nil {
		return nil, err
	}

	learner := assist.NewLearner(assist.LearnerOptions{Seed: o.Seed, Dropout: o.Dropout})
	for _, path := range o.Recordings {
		ride, err := readRecording(path)
		if err != nil {
			return nil, fmt.Errorf("the recording %s cannot be used: %w; remove it, or record it again", path, err)
		}
		learner.Add(ride)
	}
	_, result.Recorded = learner.Size()
	if err := teach(ctx, learner, o); errors.Is(err, context.Canceled) {
		return nil, errors.New("the training was interrupted, and the old model is kept: start it again to make a new one")
	} else if err != nil {
		return nil, err
	}

	result.Rides, result.Frames = learner.Size()
	result.Losses, result.Seconds = learner.Curves[:], time.Since(began).Seconds()
	return result, errors.Join(
		safefile.Write(result.Model, func(w io.Writer) error { _, err := w.Write(learner.Model.Bytes()); return err }),
		safefile.Write(result.Plot, func(w io.Writer) error { return plotLosses(w, result.Losses) }))
}

// teach makes the passes. Before the first it has the recordings, or else rides
// in which the demonstrator acts. Before the next two the learner acts, and the
// demonstrator corrects it: good riders show nothing of how to get out of trouble.
func teach(ctx context.Context, learner *assist.Learner, o TrainOptions) error {
	rounds, random := min(3, o.Passes), rand.New(rand.NewPCG(o.Seed, 0))
	bar := newProgressBar(o.Progress, "training", o.Passes)
	first, corrections := o.Frames/rounds, o.Frames-o.Frames/rounds
	if len(o.Recordings) > 0 {
		_, first = learner.Size()
		corrections = o.Corrections
	}
	var acting assist.Adviser = assist.Demonstrator{}
	for pass := range o.Passes {
		wanted := first + corrections*min(pass, rounds-1)/max(rounds-1, 1)
		for (pass > 0 || len(o.Recordings) == 0) && !learner.Has(wanted) {
			ride, err := evaluation.Demonstrate(ctx, acting, random)
			if err != nil {
				return err
			}
			learner.Add(ride)
		}
		if err := learner.Pass(ctx, float64(pass)/float64(max(o.Passes-1, 1))); err != nil {
			_ = bar.Clear()
			return err
		}
		acting = learner.Model.Adviser()
		_ = bar.Add(1)
	}
	return nil
}

// checkOutput refuses a file that could not be saved, before long work is spent on it.
func checkOutput(path string) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("%w: make that folder, or give -o another file", err)
	} else if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder: give -o a file", path)
	}
	return nil
}

func readRecording(path string) (assist.Demonstration, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	return assist.ReadDemonstration(file)
}

// WriteText prints it for people.
func (t *Trained) WriteText(w io.Writer) {
	teacher := "recordings"
	if t.Scripted {
		teacher = "the scripted demonstrator"
	} else if t.Recorded < t.Frames {
		teacher = fmt.Sprintf("recordings (%d frames) and the scripted demonstrator's corrections", t.Recorded)
	}
	fmt.Fprintf(w, "Learned from %s, %d frames in %d rides, in %s.\n", teacher, t.Frames, t.Rides, words.Duration(t.Seconds))
	for _, curve := range t.Losses {
		last := len(curve.HeldOut) - 1
		fmt.Fprintf(w, "  %-16s  loss %.4f, and %.4f on the rides held out\n", curve.Network, curve.Trained[last], curve.HeldOut[last])
	}
	fmt.Fprintf(w, "Saved %s and %s. Judge it with 'pedal assist evaluate'.\n", t.Model, t.Plot)
}

// plotLosses draws a panel for each network, as SVG.
func plotLosses(w io.Writer, curves []assist.Curve) error {
	const panel, left, top, width, height = 280, 56, 36, 200, 140
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="224" font-family="sans-serif" font-size="12"><rect width="100%%" height="100%%" fill="#fff"/>`, panel*len(curves))
	for i, curve := range curves {
		most := max(slices.Max(curve.Trained), slices.Max(curve.HeldOut))
		fmt.Fprintf(&svg, `<g transform="translate(%d %d)"><text y="-14" font-weight="bold">Loss: %s</text><path d="M0 0V%dh%d" fill="none" stroke="#888"/>`, i*panel+left, top, curve.Network, height, width)
		fmt.Fprintf(&svg, `<g text-anchor="end"><text x="-6" y="4">%.3f</text><text x="-6" y="%d">0</text><text x="%d" y="%d">%d passes</text></g>`, most, height+4, width, height+16, len(curve.Trained))
		for j, losses := range [][]float64{curve.Trained, curve.HeldOut} {
			colour := []string{"#1f6fb2", "#c2510c"}[j]
			fmt.Fprintf(&svg, `<text x="%d" y="%d" fill="%s">%s</text><polyline fill="none" stroke-width="2" stroke="%[3]s" points="`, 60*j, height+34, colour, []string{"trained", "held out"}[j])
			for pass, loss := range losses {
				fmt.Fprintf(&svg, "%d,%.1f ", width*(pass+1)/len(losses), height*(1-loss/most))
			}
			svg.WriteString(`"/>`)
		}
		svg.WriteString("</g>\n")
	}
	_, err := fmt.Fprintln(w, svg.String()+"</svg>")
	return err
}
