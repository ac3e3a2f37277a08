package main

import "github.com/spf13/cobra"

// Whoever double-clicks pedal.exe sees this, until they press Enter.
func init() {
	cobra.MousetrapHelpText = "To run Pedal, double-click \"Start Pedal\" in this folder. \"Start here\" tells how to set it up.\n"
	cobra.MousetrapDisplayDuration = 0
}
