package main

import (
	"errors"
	"math"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pedal/internal/bench"
	"pedal/internal/pictures"
	"pedal/internal/scene/ride"
	"pedal/internal/scene/ride/ridesim"
	"pedal/navigation/route"
)

// crowdFlags are the flags for a town's people and cars. They set *into if any is given.
func crowdFlags(command *cobra.Command, c ridesim.Crowds, into **ridesim.Crowds) {
	flags := pflag.NewFlagSet("crowds", pflag.ContinueOnError)
	number := func(value *float64, name, usage string) {
		flags.Var(bounded{value, -math.MaxInt32, math.MaxInt32}, name, usage) // Check knows the real range
	}
	flags.IntVar(&c.People, "people", c.People, "the most people in the streets at once")
	flags.IntVar(&c.Cars, "cars", c.Cars, "the most cars at once")
	flags.IntVar(&c.Tours, "tours", c.Tours, "the most tour groups among the people")
	flags.IntVar(&c.Companions, "companions", c.Companions, "people who follow the rider, and whom the operator can send about")
	number(&c.AppearWithin, "appear-within", "`metres` from the rider within which people appear; twice that for cars")
	number(&c.LeaveBeyond, "leave-beyond", "`metres` from the rider beyond which people leave; twice that for cars")
	number(&c.Walk, "walk", "`probability` that someone just walks; with --phone it sums to 1")
	number(&c.Phone, "phone", "`probability` that someone phones as they walk")
	number(&c.Chat, "chat", "`probability` that two who meet stop to chat")
	number(&c.Admire, "admire", "`probability` of stopping at a landmark")
	number(&c.Browse, "browse", "`probability` of stopping at a shop window")
	number(&c.Sit, "sit", "`probability` of sitting on a bench")
	number(&c.Greet, "greet", "`probability` of greeting the rider")
	command.Flags().AddFlagSet(flags)
	command.PreRunE = func(*cobra.Command, []string) error {
		flags.VisitAll(func(flag *pflag.Flag) {
			if flag.Changed {
				*into = &c
			}
		})
		return c.Check()
	}
}

// sendFlags send the companions somewhere as the ride starts.
func sendFlags(command *cobra.Command, o *ride.SendOptions) {
	command.Flags().StringVar(&o.To, "send-companions", "", "a `place` that the first companion leads the others to; a bench means \"sit\"")
	command.Flags().StringVar(&o.Facing, "facing", "", "a `place` for that companion to face there (default: where the ride starts)")
}

func benchTownCommand(g *globals) *cobra.Command {
	o := bench.TownOptions{As: route.Cyclist, Seconds: 1800}
	busy := ridesim.BusyCrowds()
	crowds := &busy
	command := &cobra.Command{
		Use: "town [TOWN]", Short: "Run a town's people and cars for a long time, and check them", Args: cobra.MaximumNArgs(1),
		Long: "Run a town's people and cars round a simulated rider who wanders, with no display, and time each step.\n" +
			"It fails if anyone is inside a wall, is stuck for 20 s, or touches the rider or a car; and if a car\n" +
			"drives the wrong way, passes a red light, locks a junction or frightens a walker.",
		RunE: does(g, func(command *cobra.Command, args []string) (*bench.TownResult, error) {
			o.Crowds, o.Seed = *crowds, g.seed
			if len(args) > 0 {
				o.Town = args[0]
			}
			result, err := bench.Town(command.Context(), o)
			if result != nil && err != nil {
				return nil, errors.Join(err, g.print(command.OutOrStdout(), result))
			}
			return result, err
		}),
	}
	crowdFlags(command, busy, &crowds)
	command.Flags().Var(oneOf(&o.As, route.Walker, route.Cyclist), "as", "walker or cyclist")
	command.Flags().Var(bounded{&o.Seconds, 1, 86400}, "seconds", "of scene time")
	return command
}

func townStripCommand(g *globals) *cobra.Command {
	o := pictures.StripOptions{Episode: "chat"}
	lively := ridesim.DefaultCrowds()
	lively.People, lively.Tours = 200, 4
	crowds := &lively
	command := &cobra.Command{
		Use: "strip [TOWN]", Short: "Save six frames of something that a town's people do", Args: cobra.MaximumNArgs(1),
		RunE: does(g, func(command *cobra.Command, args []string) (*pictures.EpisodeStrip, error) {
			o.Crowds, o.Seed = *crowds, g.seed
			if len(args) > 0 {
				o.Town = args[0]
			}
			return pictures.FilmStrip(command.Context(), o)
		}),
	}
	crowdFlags(command, lively, &crowds)
	command.Flags().Var(oneOf(&o.Episode, pictures.Episodes()...), "of", "chat, sit, gather or cross")
	command.Flags().StringVarP(&o.Output, "output", "o", "strip.png", "the PNG or JPEG `file` to write")
	return command
}
