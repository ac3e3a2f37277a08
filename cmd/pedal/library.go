package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"pedal/internal/library"
	"pedal/internal/towns"
)

// useLibraries lets a name in a library stand wherever a town's or a layout's file can.
func (g *globals) useLibraries(command *cobra.Command, args []string) {
	resolve := func(library library.Library, text string) string {
		if info, err := os.Stat(text); err != nil || info.IsDir() {
			if path, err := library.Path(text); err == nil {
				return path
			}
		}
		return text
	}
	for name, library := range map[string]library.Library{"town": library.Towns(g.data), "layout": library.Layouts(g.data)} {
		if flag := command.Flags().Lookup(name); flag != nil && flag.Changed {
			_ = flag.Value.Set(resolve(library, flag.Value.String())) // any text is a valid string
		}
		if words := strings.Fields(command.Use); len(args) > 0 && len(words) > 1 && words[1] == "["+strings.ToUpper(name)+"]" {
			args[0] = resolve(library, args[0])
		}
	}
}

// libraryCommands list a library, and delete from it.
func libraryCommands(g *globals, noun string, of func(data string) library.Library) []*cobra.Command {
	return []*cobra.Command{{
		Use: "list", Short: "List the " + noun + "s in the library", Args: cobra.NoArgs,
		RunE: does(g, func(*cobra.Command, []string) (library.Listing, error) { return of(g.data).List() }),
	}, {
		Use: "forget NAME", Short: "Delete a " + noun + " from the library", Args: cobra.ExactArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (library.Forgotten, error) {
			return of(g.data).Forget(args[0])
		}),
	}}
}

func townKeepCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use: "keep NAME [TOWN]", Short: "Copy a town into the library (default: the built-in one)", Args: cobra.RangeArgs(1, 2),
		RunE: does(g, func(command *cobra.Command, args []string) (towns.Info, error) {
			if args[0] == "" {
				return towns.Info{}, misusef("the name is empty")
			}
			return towns.Import(command.Context(), towns.ImportOptions{Data: g.data, Map: townArgument(args[1:]), Destination: towns.Destination{Keep: args[0]}})
		}),
	}
}
