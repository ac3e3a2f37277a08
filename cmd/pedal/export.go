package main

import (
	"slices"
	"time"

	"github.com/spf13/cobra"

	"pedal/internal/clinic"
	"pedal/internal/record/export"
)

func exportCommand(g *globals) *cobra.Command {
	var o clinic.ExportOptions
	var include []string
	command := &cobra.Command{
		Use: "export [CODE...]", Short: "Write the rides of consenting patients as CSV, BIDS or GPX",
		RunE: does(g, func(command *cobra.Command, codes []string) (clinic.Exported, error) {
			if !slices.Contains([]export.Format{export.CSV, export.BIDS, export.GPX}, o.Format) {
				return clinic.Exported{}, misusef("there is no format %q: choose csv, bids or gpx", o.Format)
			}
			for _, extra := range include {
				if o.Include = append(o.Include, export.Extra(extra)); !slices.Contains(export.Extras, export.Extra(extra)) {
					return clinic.Exported{}, misusef("cannot include %q: choose among %s", extra, export.Extras)
				}
			}
			if o.Path == "" {
				o.Path = "pedal-" + string(o.Format) + time.Now().Format("-2006-01-02-150405")
			}
			o.Data, o.Patients = g.data, codes
			return clinic.Export(command.Context(), o)
		}),
	}
	flags := command.Flags()
	flags.StringVar((*string)(&o.Format), "format", string(export.CSV), "the `format`: csv, bids or gpx")
	flags.StringVarP(&o.Path, "output", "o", "", "a new or empty `folder`, or FILE.csv for tables side by side (default: pedal-FORMAT-DATE-TIME)")
	flags.StringVar(&o.Group, "group", "", "only this study `group`")
	flags.StringSliceVar(&include, "include", nil, "`extras` that are left out otherwise: names, places, notes, dates, coordinates, simulated, voided")
	return command
}
