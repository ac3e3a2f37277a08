package main

import (
	"github.com/spf13/cobra"

	"pedal/internal/clinic"
)

func figureCommand(g *globals) *cobra.Command {
	list := &cobra.Command{
		Use: "list", Short: "List the built-in clips, and the characters and clips that you have added", Args: cobra.NoArgs,
		RunE: does(g, func(*cobra.Command, []string) (clinic.Figures, error) { return clinic.ListFigures(g.data) }),
	}
	remove := &cobra.Command{
		Use: "remove NAME", Short: "Remove a character or a clip that you have added", Args: cobra.ExactArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (clinic.FigureRemoved, error) {
			return clinic.RemoveFigure(g.data, args[0])
		}),
	}
	return group("figure", "See the people of the town and the shop, and add your own",
		figureAdd(g), list, remove, figurePlay(g), figurePicture(g))
}

func figureAdd(g *globals) *cobra.Command {
	var o clinic.AddFigureOptions
	command := &cobra.Command{
		Use: "add FILE", Short: "Add a rigged .glb or .gltf character, or one of its clips", Args: cobra.ExactArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (clinic.FigureAdded, error) {
			o.Data, o.Path = g.data, args[0]
			return clinic.AddFigure(o)
		}),
	}
	command.Flags().StringVar(&o.Clip, "clip", "", "add the clip with this `name` or number, and not the character")
	command.Flags().StringVar(&o.Name, "name", "", "the `name` to keep it by (default: the file's, or the clip's)")
	return command
}

func figurePlay(g *globals) *cobra.Command {
	var o clinic.PlayOptions
	var from float64
	command := &cobra.Command{
		Use: "play CLIP...", Short: "Save a strip of frames of each clip, in one picture", Args: cobra.RangeArgs(1, 32),
		RunE: does(g, func(command *cobra.Command, args []string) (clinic.Played, error) {
			if o.Data, o.Clips, o.Seed = g.data, args, g.seed; command.Flags().Changed("from") {
				o.From = &from
			}
			if err := o.Check(); err != nil {
				return clinic.Played{}, misuse{err}
			}
			return clinic.PlayFigure(o)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&o.Character, "character", "", "an added character's `name`, or a rigged file (default: the generated person of --seed)")
	flags.StringVar(&o.ClipsFile, "clips", "", "take the clips from this rigged `file`")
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
