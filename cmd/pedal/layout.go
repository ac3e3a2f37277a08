package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"pedal/internal/library"
	"pedal/internal/scene/shop/layouts"
	"pedal/world/market"
)

func layoutCommand(g *globals) *cobra.Command {
	command := group("layout", "Make and check supermarket layouts", layoutNewCommand(g), layoutCheckCommand(g), layoutKeepCommand(g))
	command.AddCommand(libraryCommands(g, "layout", library.Layouts)...)
	return command
}

func layoutNewCommand(g *globals) *cobra.Command {
	var o layouts.NewOptions
	command := &cobra.Command{
		Use: "new", Short: "Generate a layout from the seed", Args: cobra.NoArgs,
		RunE: does(g, func(*cobra.Command, []string) (*layouts.Info, error) {
			if !slices.Contains([]market.Size{market.Small, market.Medium, market.Large}, o.Size) {
				return nil, misusef("--size is %q: use small, medium or large", o.Size)
			}
			o.Seed = g.seed
			return layouts.New(o)
		}),
	}
	flags := command.Flags()
	flags.StringVar((*string)(&o.Size), "size", string(market.Medium), "small, medium or large")
	flags.StringVarP(&o.Output, "output", "o", "", "the `file` to write (default: standard output)")
	flags.BoolVar(&o.Replace, "replace", false, "write over a file that is there already")
	flags.StringVar(&o.PNG, "png", "", "draw its plan in this `file`")
	return command
}

func layoutCheckCommand(g *globals) *cobra.Command {
	var png string
	command := &cobra.Command{
		Use: "check [LAYOUT]", Short: "List what is wrong with a layout (default: the built-in one)", Args: cobra.MaximumNArgs(1),
		RunE: does(g, func(command *cobra.Command, args []string) (*layouts.Info, error) {
			info, err := layouts.Check(append(args, "")[0], png)
			if err != nil || len(info.Problems) == 0 {
				return info, err
			}
			if g.json {
				if err := g.print(command.OutOrStdout(), info); err != nil {
					return nil, err
				}
			}
			return nil, fmt.Errorf("%s cannot be used:\n%w", info.File, info.Problems)
		}),
	}
	command.Flags().StringVar(&png, "png", "", "draw its plan in this `file`, with the objects that have problems outlined")
	return command
}

func layoutKeepCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use: "keep NAME [FILE]", Short: "Copy a layout into the library (default: the built-in one)", Args: cobra.RangeArgs(1, 2),
		RunE: does(g, func(_ *cobra.Command, args []string) (*layouts.Info, error) {
			return layouts.Keep(g.data, args[0], append(args, "")[1])
		}),
	}
}

// layoutOpens is true of every layout that Pedal saved, even one whose shop has problems.
func layoutOpens(path string) bool {
	_, err := market.Read(path)
	return err == nil
}
