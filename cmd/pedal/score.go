package main

import (
	"github.com/spf13/cobra"

	"pedal/internal/clinic"
)

func scoreCommand(g *globals) *cobra.Command {
	var o clinic.ScoreOptions
	command := &cobra.Command{
		Use: "score TRACK.gpx", Short: "Score a real walk outdoors against a route", Args: cobra.ExactArgs(1),
		RunE: does(g, func(command *cobra.Command, args []string) (*clinic.RideResult, error) {
			o.File = args[0]
			return clinic.ScoreTrack(command.Context(), g.data, o)
		}),
	}
	journeyFlags(command.Flags(), &o.Town, &o.JourneyOptions)
	command.Flags().StringVar(&o.Patient, "patient", "", "keep the walk in the record of the patient with this `code`")
	return command
}
