package version

import (
	"fmt"
	"io"
	"runtime/debug"
	"strings"
)

// Number is this program's. Each ride's record keeps it.
const Number = "0.2.0"

// Build says exactly which program this is.
type Build struct {
	Version string `json:"version"`
	Commit  string `json:"commit,omitzero"`
}

// Current describes this program.
func Current() Build {
	build := Build{Version: Number}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				build.Commit = fmt.Sprintf("%.12s", setting.Value)
			} else if setting.Key == "vcs.modified" && setting.Value == "true" {
				build.Commit += "+changes"
			}
		}
	}
	return build
}

func (b Build) String() string {
	return strings.TrimSuffix(fmt.Sprintf("pedal %s (%s)", b.Version, b.Commit), " ()")
}

func (b Build) WriteText(w io.Writer) { fmt.Fprintln(w, b) }
