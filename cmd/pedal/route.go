package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pedal/internal/towns"
	"pedal/navigation/search"
)

// journeyFlags are the flags that name a town and a route through it.
func journeyFlags(flags *pflag.FlagSet, town *string, o *towns.JourneyOptions) {
	flags.StringVar(town, "town", "", "a map or .town `file` (default: the built-in town)")
	flags.StringVar(&o.From, "from", "", "the `place` to start at: a name, an address or LAT,LON")
	flags.StringVar(&o.To, "to", "", "the `place` to end at (default: home)")
	flags.StringArrayVar(&o.Via, "via", nil, "a `place` to pass on the way; may be repeated")
	flags.BoolVar(&o.FewestTurns, "fewest-turns", false, "take a longer way where that saves a turn")
}

func routeCommand(g *globals) *cobra.Command {
	var o towns.RouteOptions
	var algorithm, heuristic, weights string
	command := &cobra.Command{
		Use: "route", Short: "Plan a route between two places", Args: cobra.NoArgs,
		RunE: does(g, func(*cobra.Command, []string) (_ *towns.Route, err error) {
			if algorithm != "" {
				if o.Search.Algorithm, err = search.ParseAlgorithm(algorithm); err != nil {
					return nil, misuse{err}
				}
			}
			if o.Search.Heuristic, err = search.ParseHeuristic(heuristic); err != nil {
				return nil, misuse{err}
			}
			if o.Search.Weights, err = search.ParseWeights(weights); err != nil {
				return nil, misuse{err}
			}
			return towns.PlanRoute(o)
		}),
	}
	flags := command.Flags()
	journeyFlags(flags, &o.Town, &o.JourneyOptions)
	flags.StringVar(&algorithm, "algorithm", "", "let a grid search choose the streets: dijkstra, astar, tobs, theta, jps+, hierarchy or corridor")
	flags.StringVar(&heuristic, "heuristic", "octile", "for astar: octile, euclidean or zero")
	flags.StringVar(&weights, "weights", "large", "for tobs: small, large, swapped, or four numbers")
	flags.StringVar(&o.PNG, "png", "", "draw the grid, the search, the route and its checkpoints in this `file`")
	command.AddCommand(routeFindCommand(g), routeCompareCommand(g))
	return command
}

func routeFindCommand(g *globals) *cobra.Command {
	var o towns.FindRoutesOptions
	command := &cobra.Command{
		Use: "find", Short: "Find routes of one grade that end at home", Args: cobra.NoArgs,
		RunE: does(g, func(*cobra.Command, []string) (*towns.Routes, error) {
			if o.Count < 1 {
				return nil, misusef("--count is %d: ask for at least one route", o.Count)
			}
			o.Seed = g.seed
			return towns.FindRoutes(o)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&o.Town, "town", "", "a map or .town `file` (default: the built-in town)")
	flags.StringVar(&o.To, "to", "", "the `place` that they end at (default: home)")
	flags.IntVar(&o.Grade, "grade", 2, "how hard: 1 (easiest) to 5")
	flags.IntVar(&o.Count, "count", 5, "how many to offer")
	return command
}

func routeCompareCommand(g *globals) *cobra.Command {
	var o towns.CompareOptions
	command := &cobra.Command{
		Use: "compare", Short: "Run every grid search between two places", Args: cobra.NoArgs,
		RunE: does(g, func(command *cobra.Command, _ []string) (_ *towns.Comparison, err error) {
			if o.Store, err = g.recordsOf(o.Code); err != nil {
				return nil, err
			}
			o.Progress = steps(command)
			return towns.CompareSearches(command.Context(), o)
		}),
	}
	journeyFlags(command.Flags(), &o.Town, &o.JourneyOptions)
	command.Flags().StringVar(&o.Code, "patient", "", "use the home and landmarks of the patient with this `code`")
	return command
}
