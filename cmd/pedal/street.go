package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"pedal/internal/towns"
)

func streetCommand(g *globals) *cobra.Command {
	var town, name string
	in := func() towns.StreetOptions { return towns.StreetOptions{Data: g.data, Town: town} }
	open := &cobra.Command{
		Use: "open PLACE [PLACE...] PLACE", Short: "Lay a path that the map lacks, from one street to another", Args: cobra.MinimumNArgs(2),
		RunE: does(g, func(command *cobra.Command, args []string) (reviewedChange, error) {
			return changeStreets(g, command, town, func() (result, error) { return towns.OpenPath(in(), name, args) })
		}),
	}
	open.Flags().StringVar(&name, "name", "", "the path's `name`")
	street := group("street", "Close a street, or open a path that the map lacks", open,
		&cobra.Command{
			Use: "close PLACE", Short: "Put a barrier across a street", Args: cobra.ExactArgs(1),
			RunE: does(g, func(command *cobra.Command, args []string) (reviewedChange, error) {
				return changeStreets(g, command, town, func() (result, error) { return towns.CloseStreet(in(), args[0]) })
			}),
		},
		&cobra.Command{
			Use: "list", Short: "List a town's changes, and whether each still fits its map", Args: cobra.NoArgs,
			RunE: does(g, func(*cobra.Command, []string) (towns.StreetChanges, error) { return towns.ListStreets(in()) }),
		},
		&cobra.Command{
			Use: "undo [NUMBER]", Short: "Take back the latest change, or one from the list", Args: cobra.MaximumNArgs(1),
			RunE: does(g, func(command *cobra.Command, args []string) (_ reviewedChange, err error) {
				number := 0
				for _, arg := range args {
					if number, err = strconv.Atoi(arg); err != nil || number < 1 {
						return reviewedChange{}, misusef("%q is not the number of a change", arg)
					}
				}
				return changeStreets(g, command, town, func() (result, error) { return towns.UndoStreet(in(), number) })
			}),
		})
	for _, command := range street.Commands() {
		command.Flags().StringVar(&town, "town", "", "a map or .town `file`, or a name in the library")
		command.MarkFlagRequired("town")
	}
	return street
}
