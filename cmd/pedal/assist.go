package main

import (
	"time"

	"github.com/spf13/cobra"

	"pedal/internal/equipment"
	"pedal/internal/record"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/therapy"
	"pedal/internal/training"
)

func assistCommand(g *globals) *cobra.Command {
	return group("assist", "Teach and judge steering assistance", assistRecordCommand(g), assistTrainCommand(g), assistEvaluateCommand(g))
}

func assistFlag(command *cobra.Command, kind *therapy.Assist) {
	command.Flags().Var(oneOf(kind, therapy.NoAssist, therapy.Learned, therapy.Geometric), "assist", "steering assistance: off, learned or geometric (default: the patient's)")
}

func assistRecordCommand(g *globals) *cobra.Command {
	var o training.RecordOptions
	var with equipment.Options
	command := &cobra.Command{
		Use: "record", Short: "Ride an obstacle course, and keep it as a demonstration", Args: cobra.NoArgs,
		RunE: onRecords(g, func(store *record.Store, command *cobra.Command, _ []string) (*training.Recording, error) {
			o.Seed = g.seed
			if !command.Flags().Changed("seed") {
				o.Seed = uint64(time.Now().UnixNano()) // one course teaches little
			}
			return training.Record(command.Context(), store.Dir(), with, o)
		}),
	}
	displayFlags(command, &with, &o.Seconds, &o.Shot)
	bikeFlags(command, &with.BikeOptions)
	command.Flags().Var(oneOf(&o.Simulated, string(ridesim.Perfect)), "rider", "perfect, for a simulated rider")
	command.Flags().StringVarP(&o.Output, "output", "o", "", "the `file` to write (default: a new one in the data folder)")
	return command
}

func assistTrainCommand(g *globals) *cobra.Command {
	o := training.TrainOptions{Dropout: 0.25}
	command := &cobra.Command{
		Use: "train [RECORDING...]", Short: "Learn a model from recordings, or from a scripted demonstrator",
		Long: "Learn a model from the recordings named, else from those in the data folder, else from a scripted demonstrator.",
		RunE: onRecords(g, func(store *record.Store, command *cobra.Command, args []string) (*training.Trained, error) {
			switch {
			case o.Scripted && len(args) > 0:
				return nil, misusef("give recordings or --scripted, not both")
			case o.Frames < 1 || max(o.Frames, o.Corrections) > 2_000_000 || o.Corrections < 0 || o.Passes < 1 || o.Passes > 1000:
				return nil, misusef("give --frames from 1 to 2000000, --corrections from 0 to 2000000, and --passes from 1 to 1000")
			}
			o.Data, o.Seed, o.Recordings, o.Progress = store.Dir(), g.seed, args, command.ErrOrStderr()
			return training.Train(command.Context(), o)
		}),
	}
	flags := command.Flags()
	flags.BoolVar(&o.Scripted, "scripted", false, "learn from the scripted demonstrator, though there are recordings")
	flags.IntVar(&o.Frames, "frames", 75_000, "how many the scripted demonstrator makes")
	flags.IntVar(&o.Corrections, "corrections", 20_000, "frames that the scripted demonstrator adds to recordings, where the learner goes wrong")
	flags.IntVar(&o.Passes, "passes", 8, "times through the frames")
	flags.Var(bounded{&o.Dropout, 0, 1}, "dropout", "the share of the paper's dropout rates to use")
	flags.StringVarP(&o.Output, "output", "o", "", "the model's `file` (default: the data folder's, which rides then use)")
	return command
}

func assistEvaluateCommand(g *globals) *cobra.Command {
	var o training.EvaluateOptions
	command := &cobra.Command{
		Use: "evaluate", Short: "Compare the assistants, with simulated unsteady riders", Args: cobra.NoArgs,
		RunE: does(g, func(command *cobra.Command, _ []string) (*training.Evaluation, error) {
			if o.Trials < 1 || o.Trials > 100_000 {
				return nil, misusef("give --trials from 1 to 100000")
			}
			o.Data, o.Seed, o.Progress = g.data, g.seed, command.ErrOrStderr()
			return training.Evaluate(command.Context(), o)
		}),
	}
	command.Flags().IntVar(&o.Trials, "trials", 200, "how many courses to ride")
	command.Flags().StringVar(&o.Model, "model", "", "a model's `file` (default: the one that rides use)")
	return command
}
