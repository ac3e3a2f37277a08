package main

import (
	"strings"

	"github.com/spf13/cobra"

	"pedal/internal/clinic"
)

func settingsCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use: "settings [NAME=VALUE...]", Short: "Show or change the settings of this PC's equipment",
		Long:    "Show or change the settings of this PC's equipment. They are in a file that explains each, and that you can edit.",
		Example: "  pedal settings bike=auto steering=buttons",
		RunE: does(g, func(_ *cobra.Command, args []string) (clinic.SettingsShown, error) {
			var changes []clinic.SettingChange
			for _, arg := range args {
				name, value, found := strings.Cut(arg, "=")
				if !found {
					return clinic.SettingsShown{}, misusef("%q is not NAME=VALUE", arg)
				}
				changes = append(changes, clinic.SettingChange{Name: name, Value: value})
			}
			return clinic.ChangeSettings(g.data, changes...)
		}),
	}
}
