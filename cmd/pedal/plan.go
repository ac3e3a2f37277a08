package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pedal/internal/record"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/therapy/plan"
)

func planCommand(g *globals) *cobra.Command {
	show := progressCommand(g, "show CODE", "Show a patient's plan, their next ride, and any offer", planning.ShowPlan)
	show.Aliases = []string{"next"}
	return group("plan", "Plan patients' rides over days",
		planNewCommand(g), planGiveCommand(g), planSaveCommand(g), planRouteCommand(g), show,
		stepCommand(g, "skip CODE", "Pass over the next ride", planning.SkipStep),
		stepCommand(g, "repeat CODE", "Ride the latest step again; the first ride still counts", planning.RepeatStep),
		stepCommand(g, "void CODE", "Void the latest ride, and open its step again", planning.VoidStep),
		progressCommand(g, "accept CODE", "Take up the offer of an easier or harder route", func(o planning.Options) (planning.Progress, error) {
			return planning.AcceptOffer(o, g.seed)
		}),
		&cobra.Command{
			Use: "list", Short: "List the plans and the saved routes", Args: cobra.NoArgs,
			RunE: onRecords(g, func(store *record.Store, _ *cobra.Command, _ []string) (planning.PlanList, error) {
				return planning.ListPlans(store)
			}),
		},
		&cobra.Command{
			Use: "forget NAME", Short: "Delete a saved route", Args: cobra.ExactArgs(1),
			RunE: onRecords(g, func(store *record.Store, _ *cobra.Command, args []string) (planning.ForgottenRoute, error) {
				return planning.ForgetRoute(store, args[0])
			}),
		})
}

func routeChoiceFlags(flags *pflag.FlagSet, c *planning.RouteChoice) {
	flags.StringArrayVar(&c.Saved, "route", nil, "the `name` of a saved route; may be repeated")
	journeyFlags(flags, &c.Town, &c.JourneyOptions)
}

func planNewCommand(g *globals) *cobra.Command {
	o := planning.NewPlanOptions{Protocol: plan.Default()}
	command := &cobra.Command{
		Use: "new NAME", Short: "Make a plan: a baseline, training rides and evaluations for each route", Args: cobra.ExactArgs(1),
		RunE: onRecords(g, func(store *record.Store, _ *cobra.Command, args []string) (planning.Plan, error) {
			o.Name = args[0]
			return planning.NewPlan(store, o)
		}),
	}
	flags, p := command.Flags(), &o.Protocol
	flags.SortFlags = false
	flags.BoolVar(&p.Practice, "practice", p.Practice, "begin with the practice yard; --practice=false leaves it out")
	flags.BoolVar(&p.Baseline, "baseline", p.Baseline, "evaluate each route once before any training")
	flags.IntVar(&p.Training, "training", p.Training, "training `rides` for each route")
	flags.IntVar(&p.PerDay, "per-day", p.PerDay, "training `rides` in one day")
	flags.IntVar(&p.Evaluations, "evaluations", p.Evaluations, "evaluation `rides` for each route")
	flags.IntSliceVar(&p.Gaps, "gaps", p.Gaps, "`days` from the ride before to each evaluation; the last serves for the rest")
	routeChoiceFlags(flags, &o.Routes)
	return command
}

func planGiveCommand(g *globals) *cobra.Command {
	var o planning.GivePlanOptions
	command := &cobra.Command{
		Use: "give NAME [CODE...]", Short: "Give a plan to patients, or to a whole study group", Args: cobra.MinimumNArgs(1),
		RunE: onRecords(g, func(store *record.Store, _ *cobra.Command, args []string) (planning.GivenPlan, error) {
			o.Name, o.Patients = args[0], args[1:]
			return planning.GivePlan(store, o)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&o.Group, "group", "", "everyone in this study `group`")
	flags.BoolVar(&o.Restart, "restart", false, "start it again for those who already follow it")
	routeChoiceFlags(flags, &o.Routes)
	return command
}

func planSaveCommand(g *globals) *cobra.Command {
	var o planning.SaveRouteOptions
	command := &cobra.Command{
		Use: "save NAME", Short: "Save a route under a name, to put it in plans", Args: cobra.ExactArgs(1),
		RunE: onRecords(g, func(store *record.Store, _ *cobra.Command, args []string) (planning.SavedRoute, error) {
			o.Name = args[0]
			return planning.SaveRoute(store, o)
		}),
	}
	journeyFlags(command.Flags(), &o.Town, &o.JourneyOptions)
	return command
}

func planRouteCommand(g *globals) *cobra.Command {
	var routes planning.RouteChoice
	command := progressCommand(g, "route CODE", "Add a route to a patient's plan", func(o planning.Options) (planning.Progress, error) {
		return planning.AddRoutes(o, routes)
	})
	routeChoiceFlags(command.Flags(), &routes)
	return command
}

// progressCommand is a command on one patient's plan, which prints how the plan then stands.
func progressCommand(g *globals, use, summary string, work func(planning.Options) (planning.Progress, error)) *cobra.Command {
	var simulated bool
	command := &cobra.Command{
		Use: use, Short: summary, Args: cobra.ExactArgs(1),
		RunE: onRecords(g, func(store *record.Store, _ *cobra.Command, args []string) (planning.Progress, error) {
			return work(planning.Options{Store: store, Code: args[0], Simulated: simulated})
		}),
	}
	command.Flags().BoolVar(&simulated, "simulated", false, "count simulated rides too, for a demonstration")
	return command
}

func stepCommand(g *globals, use, summary string, work func(planning.StepOptions) (planning.Progress, error)) *cobra.Command {
	var o planning.StepOptions
	command := progressCommand(g, use, summary, func(whose planning.Options) (planning.Progress, error) {
		o.Options = whose
		return work(o)
	})
	command.Flags().IntVar(&o.Step, "step", 0, "another step, by its `number` in 'pedal plan show'")
	command.Flags().StringVar(&o.Reason, "reason", "", "`why`; it is kept in the record")
	_ = command.MarkFlagRequired("reason") // fails only for a flag that does not exist
	return command
}
