package main

import (
	"errors"
	"image"

	"github.com/spf13/cobra"

	"pedal/internal/bench"
	"pedal/internal/display"
)

func benchSoakCommand(g *globals) *cobra.Command {
	o := bench.SoakOptions{Minutes: 8 * 60, Each: 600}
	o.Display, o.Eye = display.Offscreen, image.Pt(128, 128)
	command := &cobra.Command{
		Use: "soak", Short: "Run simulated rides and visits all day, and look for leaks", Args: cobra.NoArgs,
		Long: "Run simulated rides and visits in turn, on records of their own, at 64 times the speed except in a headset.\n" +
			"It fails if the heap, goroutines, handles or GL objects grow.",
		RunE: does(g, func(command *cobra.Command, _ []string) (*bench.SoakResult, error) {
			o.Seed, o.Notify = g.seed, notifier(command)
			result, err := bench.Soak(command.Context(), o)
			if result != nil && err != nil {
				return nil, errors.Join(err, g.print(command.OutOrStdout(), result))
			}
			return result, err
		}),
	}
	flags := command.Flags()
	flags.Var(bounded{&o.Minutes, 0, 1e5}, "minutes", "of scene time in all; in a headset, by the clock")
	flags.Var(bounded{&o.Each, 1, 3600}, "each", "the most `seconds` of one ride or visit")
	flags.Var(oneOf(&o.Display, display.Headset, display.Window, display.Offscreen, display.None), "display", "headset, window, offscreen or none")
	flags.Var(pixels{&o.Eye}, "eye", "pixels for each offscreen eye, as `WxH`")
	return command
}
