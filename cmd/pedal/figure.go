package main

import (
	"github.com/spf13/cobra"

	"pedal/internal/clinic"
)

func figureCommand(g *globals) *cobra.Command {
	return group("figure", "See the people of the town and the shop, and add your own",
		figurePlay(g), figurePicture(g))
}

func figurePlay(g *globals) *cobra.Command {
	var o clinic.PlayOptions
	var from float64
	command := &cobra.Command{
		Use: "play CLIP...", Short: "Save a strip of frames of each clip, in one picture", Args: cobra.RangeArgs(1, 32),
		RunE: does(g, func(command *cobra.Command, args []string) (clinic.Played, error) {
			if o.Clips, o.Seed = args, g.seed; command.Flags().Changed("from") {
				o.From = &from
			}
			return clinic.PlayFigure(o)
		}),
	}
	flags := command.Flags()
	flags.IntVar(&o.Frames, "frames", 8, "the `number` in each strip")
	flags.IntVar(&o.Height, "height", 320, "of a strip, in `pixels`")
	flags.Float64Var(&from, "from", 0, "`degrees` round from the front to the right (default: what suits the clip)")
	flags.StringVarP(&o.Output, "output", "o", "strips.png", "the PNG or JPEG `file` to write")
	return command
}

func figurePicture(g *globals) *cobra.Command {
	var o clinic.PortraitOptions
	command := &cobra.Command{
		Use: "picture", Short: "Save a picture of generated people, from --seed on", Args: cobra.NoArgs,
		RunE: does(g, func(*cobra.Command, []string) (clinic.Portraits, error) {
			o.Seed = g.seed
			if err := o.Check(); err != nil {
				return clinic.Portraits{}, misuse{err}
			}
			return clinic.TakePortraits(o)
		}),
	}
	flags := command.Flags()
	flags.IntVar(&o.People, "people", 8, "the `number` in a row")
	flags.IntVar(&o.Rows, "rows", 1, "the `number` of rows")
	flags.BoolVar(&o.Faces, "faces", false, "show only heads and shoulders")
	flags.Float64Var(&o.Distance, "distance", 3, "`metres` from the camera, which also picks the level of detail")
	flags.Float64Var(&o.From, "from", 15, "`degrees` round from the front to the right")
	flags.IntVar(&o.Height, "height", 480, "of a row, in `pixels`")
	flags.StringVarP(&o.Output, "output", "o", "people.png", "the PNG or JPEG `file` to write")
	return command
}
