package main

import (
	"github.com/spf13/cobra"

	"pedal/internal/clinic"
)

func replayCommand(g *globals) *cobra.Command {
	var o clinic.ReplayOptions
	var with clinic.EquipmentOptions
	command := &cobra.Command{
		Use: "replay ID", Short: "Show a recorded ride or visit, and score it again", Args: cobra.ExactArgs(1),
		RunE: does(g, func(command *cobra.Command, args []string) (_ result, err error) {
			if o.ID, err = rideID(args[0]); err != nil {
				return nil, err
			}
			if visit, err := clinic.IsVisit(g.data, o.ID); err != nil {
				return nil, err
			} else if visit {
				return clinic.ReplayVisit(command.Context(), g.data, with, o)
			}
			return clinic.Replay(command.Context(), g.data, with, o)
		}),
	}
	displayFlags(command, &with, &o.Seconds, &o.Shot)
	soundFlags(command, &with, &o.Sound)
	command.Flags().StringVar(&o.Track, "track", "", "save the track in this GPX `file`")
	return command
}
