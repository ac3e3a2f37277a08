package main

import (
	"strings"

	"github.com/spf13/cobra"

	"pedal/internal/equipment"
)

func settingsCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use: "settings [NAME=VALUE...]", Short: "Show or change the settings of this PC's equipment",
		Long:    "Show or change the settings of this PC's equipment. They are in a file that explains each, and that you can edit.",
		Example: "  pedal settings bike=auto steering=buttons",
		RunE: does(g, func(_ *cobra.Command, args []string) (equipment.SettingsShown, error) {
			var changes []equipment.SettingChange
			for _, arg := range args {
				name, value, found := strings.Cut(arg, "=")
				if !found {
					return equipment.SettingsShown{}, misusef("%q is not NAME=VALUE", arg)
				}
				changes = append(changes, equipment.SettingChange{Name: name, Value: value})
			}
			return equipment.ChangeSettings(g.data, changes...)
		}),
	}
}
