package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pedal/internal/scene/ride/planning"
	"pedal/internal/towns"
	"pedal/navigation/route"
	"pedal/navigation/search"
)

// journeyFlags are the flags that name a town and a route through it.
func journeyFlags(command *cobra.Command, town *string, o *towns.JourneyOptions) {
	flags := command.Flags()
	flags.StringVar(town, "town", "", "a map or .town `file` (default: the built-in town)")
	flags.StringVar(&o.From, "from", "", "the `place` to start at: a name, an address or LAT,LON")
	flags.StringVar(&o.To, "to", "", "the `place` to end at (default: home)")
	flags.StringArrayVar(&o.Via, "via", nil, "a `place` to pass on the way; may be repeated")
	flags.BoolVar(&o.FewestTurns, "fewest-turns", false, "take a longer way where that saves a turn")
	flags.BoolVar(&o.Quietest, "quietest", false, "take a longer way where that keeps off main roads")
	command.MarkFlagsMutuallyExclusive("fewest-turns", "quietest")
	travellerFlags(flags, &o.As, &o.NoSteps)
}

func travellerFlags(flags *pflag.FlagSet, as *route.Traveller, noSteps *bool) {
	flags.Var(oneOf(as, route.Walker, route.Cyclist), "as", "walker or cyclist (default: the patient's, else cyclist)")
	flags.BoolVar(noSteps, "no-steps", false, "keep off flights of steps (default: the patient's)")
}

func patientFlag(flags *pflag.FlagSet, code *string) {
	flags.StringVar(code, "patient", "", "use the home, landmarks and way of travelling of the patient with this `code`")
}

// forPatient opens the records if a patient is named, and takes from them what the flags left out.
func (g *globals) forPatient(whose *towns.PatientTown, as *route.Traveller, noSteps *bool) (err error) {
	if whose.Store, err = g.recordsOf(whose.Code); err != nil {
		return err
	}
	travel, err := planning.TravelOf(whose.Store, whose.Code, planning.Travel{As: *as, NoSteps: *noSteps})
	*as, *noSteps = travel.As, travel.NoSteps
	return err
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
			if err := g.forPatient(&o.PatientTown, &o.As, &o.NoSteps); err != nil {
				return nil, err
			}
			return towns.PlanRoute(o)
		}),
	}
	flags := command.Flags()
	journeyFlags(command, &o.Town, &o.JourneyOptions)
	patientFlag(flags, &o.Code)
	flags.StringVar(&algorithm, "algorithm", "", "let a grid search choose the streets: dijkstra, astar, tobs, theta, jps+, hierarchy or corridor")
	flags.StringVar(&heuristic, "heuristic", "octile", "for astar: octile, euclidean or zero")
	flags.StringVar(&weights, "weights", "large", "for tobs: small, large, swapped, or four numbers")
	flags.StringVar(&o.PNG, "png", "", "draw the grid, the search, the route and its checkpoints in this `file`")
	command.AddCommand(routeFindCommand(g), routeCompareCommand(g))
	return command
}

func routeFindCommand(g *globals) *cobra.Command {
	var o towns.FindRoutesOptions
	var whose towns.PatientTown
	command := &cobra.Command{
		Use: "find", Short: "Find routes of one grade that end at home", Args: cobra.NoArgs,
		RunE: does(g, func(*cobra.Command, []string) (*towns.Routes, error) {
			if o.Count < 1 {
				return nil, misusef("--count is %d: ask for at least one route", o.Count)
			}
			if err := g.forPatient(&whose, &o.As, &o.NoSteps); err != nil {
				return nil, err
			}
			own, err := whose.Open()
			if err != nil {
				return nil, err
			}
			o.Seed = g.seed
			return towns.FindRoutesIn(own.Town, o)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&whose.Town, "town", "", "a map or .town `file` (default: the built-in town)")
	flags.StringVar(&o.To, "to", "", "the `place` that they end at (default: home)")
	flags.IntVar(&o.Grade, "grade", 2, "how hard: 1 (easiest) to 5")
	flags.IntVar(&o.Count, "count", 5, "how many to offer")
	travellerFlags(flags, &o.As, &o.NoSteps)
	patientFlag(flags, &whose.Code)
	return command
}

func routeCompareCommand(g *globals) *cobra.Command {
	var o towns.CompareOptions
	command := &cobra.Command{
		Use: "compare", Short: "Run every grid search between two places", Args: cobra.NoArgs,
		RunE: does(g, func(command *cobra.Command, _ []string) (*towns.Comparison, error) {
			if err := g.forPatient(&o.PatientTown, &o.As, &o.NoSteps); err != nil {
				return nil, err
			}
			o.Progress = steps(command)
			return towns.CompareSearches(command.Context(), o)
		}),
	}
	journeyFlags(command, &o.Town, &o.JourneyOptions)
	patientFlag(command.Flags(), &o.Code)
	return command
}
