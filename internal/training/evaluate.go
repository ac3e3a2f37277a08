package training

import (
	"context"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/schollz/progressbar/v3"

	"pedal/behaviour/assist"
	"pedal/internal/session"
	"pedal/internal/therapy"
	"pedal/internal/towns"
	"pedal/internal/training/evaluation"
	"pedal/internal/words"
)

func newProgressBar(w io.Writer, doing string, steps int) *progressbar.ProgressBar {
	return progressbar.NewOptions(steps, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(doing),
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionOnCompletion(func() { fmt.Fprintln(w) }))
}

// EvaluateOptions ask for the assistants to be compared.
type EvaluateOptions struct {
	Data, Model string
	Trials      int
	Seed        uint64
	Progress    io.Writer
}

// Evaluation is how each did. Its riders are simulated.
type Evaluation struct {
	Simulated bool              `json:"simulated"`
	Trials    int               `json:"trials"`
	TownRides int               `json:"town_rides"`
	Off       evaluation.Result `json:"off"`
	Learned   evaluation.Result `json:"learned"`
	Geometric evaluation.Result `json:"geometric"`
}

// Evaluate rides courses that are never trained on, with each assistant and with none.
func Evaluate(ctx context.Context, o EvaluateOptions) (*Evaluation, error) {
	model, err := session.OpenModel(o.Data, o.Model)
	if err != nil {
		return nil, err
	}
	t, err := towns.Open(context.Background(), "")
	if err != nil {
		return nil, err
	}
	const trialsForEachTownRide = 5
	townRides := 1 + (o.Trials-1)/trialsForEachTownRide
	bar := newProgressBar(o.Progress, "riding", 2*o.Trials+townRides)
	results, err := evaluation.Evaluate(ctx, evaluation.Options{
		Advisers: []assist.Adviser{nil, model.Adviser(), assist.Geometric{}},
		Trials:   o.Trials, Town: t, TownRides: townRides, Seed: o.Seed, Progress: func() { _ = bar.Add(1) },
	})
	if err != nil {
		return nil, err
	}
	return &Evaluation{true, o.Trials, townRides, results[0], results[1], results[2]}, nil
}

// WriteText prints it for people.
func (e *Evaluation) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Simulated unsteady riders, on %s, in %s through a town, and undecided at %s:\n",
		words.Counted(e.Trials, "course"), words.Counted(e.TownRides, "ride"), words.Counted(e.Trials, "junction"))
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	defer table.Flush()
	fmt.Fprintln(table, "assistance\tcontacts\tpath\ttime\tarrived\tinterventions\tsteady steps altered\tcontacts in town\tother choices\tother exits\t")
	for i, v := range []evaluation.Result{e.Off, e.Learned, e.Geometric} {
		fmt.Fprintf(table, "%s\t%d\t%.1f m\t%.1f s\t%d\t%d\t%.2f%%\t%d\t%d\t%d\t\n", []therapy.Assist{therapy.NoAssist, therapy.Learned, therapy.Geometric}[i],
			v.Collisions, v.Path, v.Duration, v.Arrived, v.Overrides, 100*v.SteadyAltered, v.TownCollisions, v.OtherChoices, v.OtherExits)
	}
}
