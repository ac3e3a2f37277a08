package main

import (
	"github.com/spf13/cobra"

	"pedal/internal/equipment"
	"pedal/internal/record"
	"pedal/internal/scene"
	"pedal/internal/session"
)

func replayCommand(g *globals) *cobra.Command {
	var o session.Options
	var with equipment.Options
	command := &cobra.Command{
		Use: "replay ID", Short: "Show a recorded ride or visit, and score it again", Args: cobra.ExactArgs(1),
		RunE: onRecords(g, func(store *record.Store, command *cobra.Command, args []string) (_ result, err error) {
			id, err := rideID(args[0])
			if err != nil {
				return nil, err
			}
			return scene.All.Replay(command.Context(), store, with, id, o)
		}),
	}
	displayFlags(command, &with, &o.Seconds, &o.Shot)
	soundFlags(command, &with, &o.Sound)
	command.Flags().StringVar(&o.Track, "track", "", "save the track in this GPX `file`")
	return command
}
