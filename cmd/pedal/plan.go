package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pedal/internal/clinic"
	"pedal/internal/therapy/plan"
)

func planCommand(g *globals) *cobra.Command {
	show := standingCommand(g, "show CODE", "Show a patient's plan, their next ride, and any offer", clinic.ShowPlan)
	show.Aliases = []string{"next"}
	return group("plan", "Plan patients' rides over days",
		planNewCommand(g), planGiveCommand(g), planSaveCommand(g), planRouteCommand(g), show,
		stepCommand(g, "skip CODE", "Pass over the next ride", clinic.SkipStep),
		stepCommand(g, "repeat CODE", "Ride the latest step again; the first ride still counts", clinic.RepeatStep),
		stepCommand(g, "void CODE", "Void the latest ride, and open its step again", clinic.VoidStep),
		standingCommand(g, "accept CODE", "Take up the offer of an easier or harder route", func(o clinic.StandingOptions) (clinic.PlanStanding, error) {
			return clinic.AcceptOffer(o, g.seed)
		}),
		&cobra.Command{
			Use: "list", Short: "List the plans and the saved routes", Args: cobra.NoArgs,
			RunE: does(g, func(*cobra.Command, []string) (clinic.PlanList, error) { return clinic.ListPlans(g.data) }),
		},
		&cobra.Command{
			Use: "forget NAME", Short: "Delete a saved route", Args: cobra.ExactArgs(1),
			RunE: does(g, func(_ *cobra.Command, args []string) (clinic.ForgottenRoute, error) {
				return clinic.ForgetRoute(g.data, args[0])
			}),
		})
}

func routeChoiceFlags(flags *pflag.FlagSet, c *clinic.RouteChoice) {
	flags.StringArrayVar(&c.Saved, "route", nil, "the `name` of a saved route; may be repeated")
	journeyFlags(flags, &c.Town, &c.JourneyOptions)
}

func planNewCommand(g *globals) *cobra.Command {
	o := clinic.NewPlanOptions{Protocol: plan.Default()}
	command := &cobra.Command{
		Use: "new NAME", Short: "Make a plan: a baseline, training rides and evaluations for each route", Args: cobra.ExactArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (clinic.Plan, error) {
			o.Data, o.Name = g.data, args[0]
			return clinic.NewPlan(o)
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
	var o clinic.GivePlanOptions
	command := &cobra.Command{
		Use: "give NAME [CODE...]", Short: "Give a plan to patients, or to a whole study group", Args: cobra.MinimumNArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (clinic.GivenPlan, error) {
			o.Data, o.Name, o.Patients = g.data, args[0], args[1:]
			return clinic.GivePlan(o)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&o.Group, "group", "", "everyone in this study `group`")
	flags.BoolVar(&o.Restart, "restart", false, "start it again for those who already follow it")
	routeChoiceFlags(flags, &o.Routes)
	return command
}

func planSaveCommand(g *globals) *cobra.Command {
	var o clinic.SaveRouteOptions
	command := &cobra.Command{
		Use: "save NAME", Short: "Save a route under a name, to put it in plans", Args: cobra.ExactArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (clinic.SavedRoute, error) {
			o.Data, o.Name = g.data, args[0]
			return clinic.SaveRoute(o)
		}),
	}
	journeyFlags(command.Flags(), &o.Town, &o.JourneyOptions)
	return command
}

func planRouteCommand(g *globals) *cobra.Command {
	var routes clinic.RouteChoice
	command := standingCommand(g, "route CODE", "Add a route to a patient's plan", func(o clinic.StandingOptions) (clinic.PlanStanding, error) {
		return clinic.AddRoutes(o, routes)
	})
	routeChoiceFlags(command.Flags(), &routes)
	return command
}

// standingCommand is a command on one patient's plan, which prints how the plan then stands.
func standingCommand(g *globals, use, summary string, work func(clinic.StandingOptions) (clinic.PlanStanding, error)) *cobra.Command {
	var simulated bool
	command := &cobra.Command{
		Use: use, Short: summary, Args: cobra.ExactArgs(1),
		RunE: does(g, func(_ *cobra.Command, args []string) (clinic.PlanStanding, error) {
			return work(clinic.StandingOptions{PatientOptions: g.patient(args[0]), Simulated: simulated})
		}),
	}
	command.Flags().BoolVar(&simulated, "simulated", false, "count simulated rides too, for a demonstration")
	return command
}

func stepCommand(g *globals, use, summary string, work func(clinic.StepOptions) (clinic.PlanStanding, error)) *cobra.Command {
	var o clinic.StepOptions
	command := standingCommand(g, use, summary, func(whose clinic.StandingOptions) (clinic.PlanStanding, error) {
		o.StandingOptions = whose
		return work(o)
	})
	command.Flags().IntVar(&o.Step, "step", 0, "another step, by its `number` in 'pedal plan show'")
	command.Flags().StringVar(&o.Reason, "reason", "", "`why`; it is kept in the record")
	_ = command.MarkFlagRequired("reason") // fails only for a flag that does not exist
	return command
}
