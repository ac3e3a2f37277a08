package main

import (
	"github.com/spf13/cobra"

	"pedal/internal/bench/navbench"
)

func benchCrowd(g *globals) *cobra.Command {
	var options navbench.CrowdOptions
	command := &cobra.Command{
		Use: "crowd", Short: "Time local avoidance, and check that no one overlaps or gets stuck", Args: cobra.NoArgs,
		RunE: does(g, func(command *cobra.Command, _ []string) (navbench.CrowdResult, error) {
			options.Seed = g.seed
			if !command.Flags().Changed("agents") {
				options.Agents = navbench.UsualAgents(options.Scenario)
			}
			if err := options.Check(); err != nil {
				return navbench.CrowdResult{}, misuse{err}
			}
			return navbench.Crowd(options)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&options.Scenario, "scenario", "open", "open (a square), door (two groups swap rooms through 2 m) or aisle (through one lane)")
	flags.IntVar(&options.Agents, "agents", 0, "how many walk (default: 1000 in the open, 100 at the door, 12 in the aisle)")
	flags.IntVar(&options.Rate, "rate", 10, "steps a second, a multiple of 10; rides run at 90")
	flags.StringVar(&options.Trace, "trace", "", "write every position, ten times a second, to this CSV `file`")
	flags.StringVar(&options.PNG, "png", "", "draw the walkers and their trails in this `file`")
	return command
}
