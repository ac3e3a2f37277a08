package main

import (
	"github.com/spf13/cobra"

	"pedal/internal/figures"
	"pedal/internal/pictures"
)

func figureCommand(g *globals) *cobra.Command {
	list := &cobra.Command{
		Use: "list", Short: "List the built-in clips, and the characters and clips that you have added", Args: cobra.NoArgs,
		RunE: does(g, func(*cobra.Command, []string) (figures.Listing, error) { return figures.List(g.data) }),
	}
	remove := &cobra.Command{
		Use: "remove NAME", Short: "Remove a character or a clip that you have added", Args: cobra.ExactArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (figures.Removed, error) {
			return figures.Remove(g.data, args[0])
		}),
	}
	return group("figure", "See the people of the town and the shop, and add your own",
		figureAdd(g), list, remove, figurePlay(g), figurePicture(g))
}

func figureAdd(g *globals) *cobra.Command {
	var o figures.AddOptions
	command := &cobra.Command{
		Use: "add FILE", Short: "Add a rigged .glb or .gltf character, or one of its clips", Args: cobra.ExactArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (figures.Added, error) {
			o.Data, o.Path = g.data, args[0]
			return figures.Add(o)
		}),
	}
	command.Flags().StringVar(&o.Clip, "clip", "", "add the clip with this `name` or number, and not the character")
	command.Flags().StringVar(&o.Name, "name", "", "the `name` to keep it by (default: the file's, or the clip's)")
	return command
}

func figurePlay(g *globals) *cobra.Command {
	var o pictures.PlayOptions
	var from float64
	command := &cobra.Command{
		Use: "play CLIP...", Short: "Save a strip of frames of each clip, in one picture", Args: cobra.RangeArgs(1, 32),
		RunE: does(g, func(command *cobra.Command, args []string) (pictures.Played, error) {
			o.Data, o.Clips, o.Seed = g.data, args, g.seed
			if command.Flags().Changed("from") {
				o.From = &from
			}
			if err := o.Check(); err != nil {
				return pictures.Played{}, misuse{err}
			}
			return pictures.PlayFigure(o)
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
	var o pictures.PortraitOptions
	command := &cobra.Command{
		Use: "picture", Short: "Save a picture of generated people, from --seed on", Args: cobra.NoArgs,
		RunE: does(g, func(*cobra.Command, []string) (pictures.Portraits, error) {
			o.Seed = g.seed
			if err := o.Check(); err != nil {
				return pictures.Portraits{}, misuse{err}
			}
			return pictures.TakePortraits(o)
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
