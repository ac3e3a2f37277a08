package main

import (
	"github.com/spf13/cobra"

	"pedal/internal/equipment"
)

// soundFlags are the flags of every command that makes sound. One that cannot
// save it gives a nil file.
func soundFlags(command *cobra.Command, with *equipment.Options, file *string) {
	flags := command.Flags()
	flags.Func("volume", "loudness in `percent` (default: the setting)", func(text string) error {
		with.Sound.Volume = new(float64)
		return bounded{with.Sound.Volume, 0, 100}.Set(text)
	})
	flags.BoolVar(&with.Sound.Mute, "mute", false, "play no sound; captions carry on")
	if file != nil {
		flags.StringVar(file, "sound", "", "save what the rider hears in this WAV `file`")
	}
}
