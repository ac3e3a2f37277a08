package main

import (
	"github.com/spf13/cobra"

	"pedal/internal/bench/navbench"
	"pedal/navigation/search"
)

func benchPathsCommand(g *globals) *cobra.Command {
	var o navbench.PathsOptions
	var chosen searchFlags
	command := &cobra.Command{
		Use: "paths MAP SCEN", Short: "Time a search on a Moving AI map and scenario", Args: cobra.ExactArgs(2),
		RunE: does(g, func(command *cobra.Command, args []string) (bench *navbench.PathsResult, err error) {
			if o.Search, err = chosen.options(); err != nil {
				return nil, misuse{err}
			}
			if o.Sample < 0 {
				return nil, misusef("--sample must be 0 or more")
			}
			o.Map, o.Scenario = args[0], args[1]
			return navbench.Paths(command.Context(), o)
		}),
	}
	chosen.addTo(command)
	flags := command.Flags()
	flags.IntVar(&o.Sample, "sample", 0, "run only `N` queries, evenly spread (default: all, and 200 for --csv)")
	flags.StringVar(&o.CSV, "csv", "", "compare every search, and write the table to this `file`")
	flags.StringVar(&o.PNG, "png", "", "draw one query in this `file`; with --csv, by every search")
	flags.IntVar(&o.Query, "query", 0, "the `number` of the query to draw, from 1 (default: the last)")
	return command
}

func benchRoutesCommand(g *globals) *cobra.Command {
	const maxRoutes = 1_000_000
	var o navbench.RoutesOptions
	var chosen searchFlags
	command := &cobra.Command{
		Use: "routes", Short: "Time a search on random routes through a town", Args: cobra.NoArgs,
		RunE: does(g, func(command *cobra.Command, _ []string) (bench *navbench.RoutesResult, err error) {
			if o.Search, err = chosen.options(); err != nil {
				return nil, misuse{err}
			}
			if o.Routes < 1 || o.Routes > maxRoutes || !(o.Length > 0) {
				return nil, misusef("--routes must be from 1 to %d, and --length above 0", maxRoutes)
			}
			o.Seed = g.seed
			return navbench.Routes(command.Context(), o)
		}),
	}
	chosen.addTo(command)
	flags := command.Flags()
	flags.StringVar(&o.Town, "town", "", "a map or .town `file` (default: the built-in town)")
	flags.IntVar(&o.Routes, "routes", 1000, "how many routes to time")
	flags.Float64Var(&o.Length, "length", 1000, "the routes' length in `metres`, give or take a tenth")
	return command
}

// searchFlags choose and tune a search.
type searchFlags struct{ algorithm, heuristic, weights string }

func (f *searchFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.algorithm, "algorithm", string(search.Default), "dijkstra, astar, tobs, theta, jps+, corridor or hierarchy")
	flags.StringVar(&f.heuristic, "heuristic", "octile", "for astar: octile, euclidean or zero")
	flags.StringVar(&f.weights, "weights", "large", "for tobs: small, large, swapped, or W0,W1,W2,W3")
}

func (f *searchFlags) options() (o search.Options, err error) {
	if o.Algorithm, err = search.ParseAlgorithm(f.algorithm); err != nil {
		return o, err
	}
	if o.Heuristic, err = search.ParseHeuristic(f.heuristic); err != nil {
		return o, err
	}
	o.Weights, err = search.ParseWeights(f.weights)
	return o, err
}
