package main

import (
	"github.com/spf13/cobra"

	"pedal/internal/clinic"
)

func scoreCommand(g *globals) *cobra.Command {
	var o clinic.ScoreOptions
	var beside int64
	command := &cobra.Command{
		Use: "score TRACK.gpx", Short: "Score a real walk outdoors against a route", Args: cobra.ExactArgs(1),
		RunE: does(g, func(command *cobra.Command, args []string) (*clinic.RideResult, error) {
			if o.File = args[0]; beside != 0 {
				return clinic.ScoreBeside(g.data, o.File, beside)
			}
			return clinic.ScoreTrack(command.Context(), g.data, o)
		}),
	}
	journeyFlags(command.Flags(), &o.Town, &o.JourneyOptions)
	command.Flags().StringVar(&o.Patient, "patient", "", "keep the walk in the record of the patient with this `code`")
	command.Flags().Int64Var(&beside, "beside", 0, "take the town, route and patient from the ride with this `id`")
	for _, name := range []string{"town", "from", "to", "via", "patient"} {
		command.MarkFlagsMutuallyExclusive("beside", name)
	}
	return command
}
