package doctor

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"pedal/internal/datafolder"
	"pedal/internal/safefile"
	"pedal/internal/settings"
	"pedal/internal/version"
)

// writeSupportFile writes the checks and the settings, and reads no record.
// Folders and Bluetooth devices can be named after people, so their names go.
func (d *doctor) writeSupportFile() error {
	var text strings.Builder
	fmt.Fprintf(&text, "Pedal support file, format 1\n%s on %s/%s, %d processors\n\n", version.Current(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	Checkup{OK: d.OK, Checks: d.Checks}.WriteText(&text)
	text.WriteString("\n")
	d.with.Settings.WriteValues(&text)

	folder, _ := datafolder.Path(d.Data)
	home, _ := os.UserHomeDir()
	var hidden []string
	hide := func(private, as string) {
		if len(private) > 1 {
			hidden = append(hidden, private, as)
		}
	}
	hide(folder, "(data folder)")
	hide(home, "(home folder)")
	for _, device := range []string{d.with.Settings.Bike, d.with.Settings.Heart} {
		if name, wireless := settings.Bluetooth(device); wireless {
			d.private = append(d.private, name)
		}
	}
	for _, name := range d.private {
		hide(name, "(name)")
	}
	return safefile.Write(d.Options.Support, func(w io.Writer) error {
		_, err := strings.NewReplacer(hidden...).WriteString(w, text.String())
		return err
	})
}
