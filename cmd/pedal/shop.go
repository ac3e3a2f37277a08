package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"pedal/behaviour/shopper"
	"pedal/internal/clinic"
	"pedal/internal/display"
)

func shopCommand(g *globals) *cobra.Command {
	o, shown := clinic.ShopOptions{Seconds: 60}, display.None
	command := &cobra.Command{
		Use: "shop", Short: "Run the supermarket", Args: cobra.NoArgs,
		RunE: does(g, func(command *cobra.Command, _ []string) (*clinic.ShopTally, error) {
			if err := checkCrowd(o.Crowd); err != nil {
				return nil, err
			}
			o.Seed = g.seed
			o.Notify = func(line string) { fmt.Fprintln(command.ErrOrStderr(), "pedal:", line) }
			return clinic.Shop(command.Context(), o)
		}),
	}
	flags := command.Flags()
	flags.Var(oneOf(&shown, display.None), "display", "none")
	flags.Var(bounded{&o.Seconds, 0, 1e6}, "seconds", "stop after this much scene time")
	shopperFlags(command, &o)
	command.AddCommand(shopPictureCommand(g))
	return command
}

// shopperFlags say where the shoppers shop, how many come, and what is written about them.
func shopperFlags(command *cobra.Command, o *clinic.ShopOptions) {
	flags := command.Flags()
	flags.StringVar(&o.Layout, "layout", "", "a layout `file` (default: the built-in one)")
	flags.IntVar(&o.Crowd.Shoppers, "shoppers", 20, "how many at once; with --interval, the most")
	flags.Var(bounded{&o.Crowd.Interval, 0, 1e6}, "interval", "seconds between arrivals (default: one comes for each who leaves)")
	flags.IntVar(&o.Crowd.Least, "least", 0, "with --interval, the fewest shoppers")
	flags.BoolVar(&o.Crowd.StartEmpty, "start-empty", false, "let the first shoppers come in from the street")
	flags.BoolVar(&o.Crowd.Close, "close", false, "after --seconds, let no one in, and go on until all have left")
	flags.IntVar(&o.Crowd.Counters, "counters", -1, "how many counters are open; -1 for all")
	flags.Var(oneOf(&o.Personality, shopper.Personalities...), "personality", "the item that everyone goes for next: nearest, random or farthest (default: a mix)")
	flags.StringVar(&o.Files.Events, "events", "", "write what each shopper does to this JSON Lines `file`")
	flags.StringVar(&o.Files.Trace, "trace", "", "write every shopper's position, ten times a second, to this CSV `file`")
	flags.BoolVar(&o.Files.TraceCarts, "trace-carts", false, "trace carts too, each with the negative of its shopper's id")
}

func checkCrowd(c clinic.CrowdOptions) error {
	switch {
	case c.Shoppers < 0:
		return misusef("--shoppers is %d: give 0 or more", c.Shoppers)
	case c.Least < 0 || c.Least > c.Shoppers:
		return misusef("--least is %d: give 0 to %d, which is --shoppers", c.Least, c.Shoppers)
	case c.Counters < -1:
		return misusef("--counters is %d: give 0 or more, or -1 for all", c.Counters)
	}
	return nil
}
