package main

import (
	"image"

	"github.com/spf13/cobra"

	"pedal/internal/clinic"
	"pedal/internal/sim"
)

func benchFrameCommand(g *globals) *cobra.Command {
	o := clinic.BenchFrameOptions{Eye: image.Pt(1832, 1920)}
	scene := "town"
	command := &cobra.Command{
		Use: "frame", Short: "Time the frames of a simulated ride, offscreen", Args: cobra.NoArgs,
		Long: "Time the frames of a simulated ride, offscreen. With Mesa, GALLIUM_NOOP=1 draws nothing, which leaves the CPU's share.",
		RunE: does(g, func(command *cobra.Command, _ []string) (*clinic.FrameBench, error) {
			const mostFrames = 1_000_000
			if o.Frames < 1 || o.Frames > mostFrames {
				return nil, misusef("--frames is %d: ask for 1 to %d", o.Frames, mostFrames)
			}
			o.Seed = g.seed
			return clinic.BenchFrame(command.Context(), o)
		}),
	}
	flags := command.Flags()
	journeyFlags(flags, &o.Town, &o.JourneyOptions)
	flags.Var(oneOf(&scene, "town"), "scene", "the scene to time")
	crowdFlags(command, sim.DefaultCrowds(), &o.Crowds)
	flags.IntVar(&o.Frames, "frames", 1000, "how many to time, unless the ride ends first")
	flags.Var(pixels{&o.Eye}, "eye", "pixels for each eye")
	flags.StringVar(&o.Shot, "shot", "", "save the last frame in this PNG `file`")
	return command
}
