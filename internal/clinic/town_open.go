package clinic

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"pedal/world/town"
	"pedal/world/town/builtin"
	"pedal/world/town/importer"
	"pedal/world/town/osm"
)

// OpenTown opens a map or a .town file, told apart by content. The path "" is
// the built-in town.
func OpenTown(path string) (*town.Town, error) {
	return openTown(context.Background(), path, importer.Options{})
}

func openTown(ctx context.Context, path string, o importer.Options) (*town.Town, error) {
	if path == "" {
		o.Invented = true
		return importer.Build(ctx, builtin.Map(), o)
	}
	t, err := readTown(ctx, path, o)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot read %s: %w; give the path of a map or a .town file", path, pathErr.Err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

func readTown(ctx context.Context, path string, o importer.Options) (*town.Town, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var part osm.Options
	if o.Part != nil {
		part.Within = o.Part.Within()
	}
	source, err := osm.Read(ctx, file, part)
	if err != nil {
		return nil, err
	}
	o.Name, _, _ = strings.Cut(filepath.Base(path), ".")
	return importer.Build(ctx, source, o)
}
