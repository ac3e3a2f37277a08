package towns

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pedal/internal/safefile"
	"pedal/world/town"
	"pedal/world/town/edits"
	"pedal/world/town/scenery/export"
)

// ExportOptions say which town to export, and where.
type ExportOptions struct {
	PatientTown
	Output string // its ending chooses the format
}

// townFormats write a town for other programs, by the ending of the file's name.
var townFormats = map[string]func(context.Context, io.Writer, edits.Edited) error{
	".geojson": writeGeoJSON,
	".json":    writeGeoJSON,
	".glb": func(ctx context.Context, w io.Writer, t edits.Edited) error {
		return export.GLB(ctx, w, t.Town, t.Dressing)
	},
}

func writeGeoJSON(_ context.Context, w io.Writer, t edits.Edited) error { return t.WriteGeoJSON(w) }

// Export writes a town in a format that other programs read.
func Export(ctx context.Context, o ExportOptions) (Info, error) {
	write, known := townFormats[strings.ToLower(filepath.Ext(o.Output))]
	if !known {
		return Info{}, fmt.Errorf("cannot tell a format from the name %s: end it with one of %s", o.Output, strings.Join(slices.Sorted(maps.Keys(townFormats)), ", "))
	}
	if err := keepSource(o.Town, o.Output); err != nil {
		return Info{}, err
	}
	t, err := o.Open()
	if err != nil {
		return Info{}, err
	}
	return saveTown(t.Town, o.Output, func(w io.Writer) error { return write(ctx, w, t) })
}

func saveTown(t *town.Town, path string, write func(io.Writer) error) (Info, error) {
	if err := safefile.Write(path, write); err != nil {
		return Info{}, err
	}
	info := describeTown(t)
	info.File = path
	return info, nil
}

// keepSource refuses to write over the file that is being read.
func keepSource(source, output string) error {
	from, fromErr := os.Stat(source)
	to, toErr := os.Stat(output)
	if fromErr == nil && toErr == nil && os.SameFile(from, to) {
		return fmt.Errorf("%s would replace the file that it is made from: give another name with -o", output)
	}
	return nil
}
