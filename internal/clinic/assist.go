package clinic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/schollz/progressbar/v3"

	"pedal/behaviour/assist"
	"pedal/internal/record"
	"pedal/internal/sim/proving"
	"pedal/internal/therapy"
)

// ownModel is the file in the data folder that takes the place of the shipped model.
const ownModel = "assist.model"

// openModel reads a model's file. With no path it is the data folder's, or else the shipped one.
func openModel(data, path string) (*assist.Model, error) {
	folder, err := record.Folder(data)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(cmp.Or(path, filepath.Join(folder, ownModel)))
	if path == "" && errors.Is(err, fs.ErrNotExist) {
		return assist.Shipped()
	} else if err != nil {
		return nil, fmt.Errorf("%w: give a file that 'pedal assist train' made", err)
	}
	defer file.Close()
	var model *assist.Model
	content, err := io.ReadAll(io.LimitReader(file, assist.MaxModelBytes))
	if err == nil {
		model, err = assist.ParseModel(content)
	}
	if err != nil {
		return nil, fmt.Errorf("the model %s cannot be used: %w; make it again with 'pedal assist train', or delete it to use Pedal's own", file.Name(), err)
	}
	return model, nil
}

// newAssistant is the assistant that the settings ask for, or nil.
func newAssistant(data string, settings therapy.Settings) (*assist.Assistant, error) {
	kind, strength := settings.Assistance()
	switch kind {
	case therapy.Geometric:
		return assist.New(assist.Geometric{}, strength), nil
	case therapy.Learned:
		model, err := openModel(data, "")
		if err != nil {
			return nil, err
		}
		return assist.New(model.Adviser(), strength), nil
	}
	return nil, nil
}

// assistanceOf is the help with steering, as the records word it.
func assistanceOf(settings therapy.Settings) string {
	kind, strength := settings.Assistance()
	if strength > 0 && strength < 1 {
		return fmt.Sprintf("%s at %.0f%%", kind, 100*strength)
	}
	return string(kind)
}

func newProgressBar(w io.Writer, doing string, steps int) *progressbar.ProgressBar {
	return progressbar.NewOptions(steps, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(doing),
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionOnCompletion(func() { fmt.Fprintln(w) }))
}

// EvaluateAssistOptions ask for the assistants to be compared.
type EvaluateAssistOptions struct {
	Data, Model string
	Trials      int
	Seed        uint64
	Progress    io.Writer
}

// AssistEvaluation is how each did. Its riders are simulated.
type AssistEvaluation struct {
	Simulated bool            `json:"simulated"`
	Trials    int             `json:"trials"`
	TownRides int             `json:"town_rides"`
	Off       proving.Verdict `json:"off"`
	Learned   proving.Verdict `json:"learned"`
	Geometric proving.Verdict `json:"geometric"`
}

// EvaluateAssist rides courses that are never trained on, with each assistant and with none.
func EvaluateAssist(ctx context.Context, o EvaluateAssistOptions) (*AssistEvaluation, error) {
	model, err := openModel(o.Data, o.Model)
	if err != nil {
		return nil, err
	}
	t, err := OpenTown("")
	if err != nil {
		return nil, err
	}
	const trialsForEachTownRide = 5
	townRides := 1 + (o.Trials-1)/trialsForEachTownRide
	bar := newProgressBar(o.Progress, "riding", 2*o.Trials+townRides)
	verdicts, err := proving.Evaluate(ctx, proving.Contest{
		Advisers: []assist.Adviser{nil, model.Adviser(), assist.Geometric{}},
		Trials:   o.Trials, Town: t, TownRides: townRides, Seed: o.Seed, Progress: func() { _ = bar.Add(1) },
	})
	if err != nil {
		return nil, err
	}
	return &AssistEvaluation{true, o.Trials, townRides, verdicts[0], verdicts[1], verdicts[2]}, nil
}

func (e *AssistEvaluation) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Simulated unsteady riders, on %s, in %s through a town, and undecided at %s:\n",
		counted(e.Trials, "course"), counted(e.TownRides, "ride"), counted(e.Trials, "junction"))
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	defer table.Flush()
	fmt.Fprintln(table, "assistance\tcontacts\tpath\ttime\tarrived\tinterventions\tsteady steps altered\tcontacts in town\tother choices\tother exits\t")
	for i, v := range []proving.Verdict{e.Off, e.Learned, e.Geometric} {
		fmt.Fprintf(table, "%s\t%d\t%.1f m\t%.1f s\t%d\t%d\t%.2f%%\t%d\t%d\t%d\t\n", []therapy.Assist{therapy.NoAssist, therapy.Learned, therapy.Geometric}[i],
			v.Collisions, v.Path, v.Duration, v.Arrived, v.Overrides, 100*v.SteadyAltered, v.TownCollisions, v.OtherChoices, v.OtherExits)
	}
}
