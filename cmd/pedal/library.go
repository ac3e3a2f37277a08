package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"pedal/internal/clinic"
)

// useLibraries lets a name in a library stand wherever a town's or a layout's file can.
func (g *globals) useLibraries(command *cobra.Command, args []string) {
	resolve := func(library clinic.Library, text string) string {
		if info, err := os.Stat(text); err != nil || info.IsDir() {
			if path, err := library.Path(text); err == nil {
				return path
			}
		}
		return text
	}
	for name, library := range map[string]clinic.Library{"town": clinic.Towns(g.data), "layout": clinic.Layouts(g.data)} {
		if flag := command.Flags().Lookup(name); flag != nil && flag.Changed {
			_ = flag.Value.Set(resolve(library, flag.Value.String())) // any text is a valid string
		}
		if words := strings.Fields(command.Use); len(args) > 0 && len(words) > 1 && words[1] == "["+strings.ToUpper(name)+"]" {
			args[0] = resolve(library, args[0])
		}
	}
}

// libraryCommands list a library, and delete from it.
func libraryCommands(g *globals, noun string, library func(data string) clinic.Library) []*cobra.Command {
	return []*cobra.Command{{
		Use: "list", Short: "List the " + noun + "s in the library", Args: cobra.NoArgs,
		RunE: does(g, func(*cobra.Command, []string) (clinic.LibraryList, error) { return library(g.data).List() }),
	}, {
		Use: "forget NAME", Short: "Delete a " + noun + " from the library", Args: cobra.ExactArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (clinic.Forgotten, error) {
			return library(g.data).Forget(args[0])
		}),
	}}
}

func townKeepCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use: "keep NAME [TOWN]", Short: "Copy a town into the library (default: the built-in one)", Args: cobra.RangeArgs(1, 2),
		RunE: does(g, func(command *cobra.Command, args []string) (clinic.TownInfo, error) {
			if args[0] == "" {
				return clinic.TownInfo{}, misusef("the name is empty")
			}
			return clinic.ImportTown(command.Context(), clinic.ImportTownOptions{Data: g.data, Map: townArgument(args[1:]), TownOutput: clinic.TownOutput{Keep: args[0]}})
		}),
	}
}

func layoutKeepCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use: "keep NAME [FILE]", Short: "Copy a layout into the library (default: the built-in one)", Args: cobra.RangeArgs(1, 2),
		RunE: does(g, func(_ *cobra.Command, args []string) (*clinic.LayoutInfo, error) {
			return clinic.KeepLayout(g.data, args[0], append(args, "")[1])
		}),
	}
}
