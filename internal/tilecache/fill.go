package tilecache

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"

	"pedal/assets/font"
	"pedal/internal/cores"
	"pedal/internal/safefile"
	"pedal/world/town"
	"pedal/world/town/scenery"
)

// Filled is a town's file.
type Filled struct {
	Path  string `json:"path"`
	Tiles int    `json:"tiles"`
	Bytes int64  `json:"bytes"`
}

func (f Filled) WriteText(w io.Writer) {
	fmt.Fprintf(w, "The town's scenery is ready in %s: %d tiles, %.0f MB.\n", f.Path, f.Tiles, float64(f.Bytes)/1e6)
}

// Fill builds a town's file afresh, so that its first ride starts as soon as any other.
func (f Folder) Fill(ctx context.Context, mapped *town.Town) (Filled, error) {
	if f == "" {
		return Filled{}, fmt.Errorf("there is no cache of scenery: set %s to a folder", Variable)
	}
	path := f.pathOf(mapped)
	tiles, err := f.fill(ctx, mapped, cores.Count)
	info, missing := os.Stat(path)
	if err = cmp.Or(err, missing); err != nil {
		return Filled{}, cmp.Or(ctx.Err(), fmt.Errorf("cannot keep the scenery in %s: %w; set %s to another folder, or let each ride build it", f, safefile.Cause(err), Variable))
	}
	return Filled{path, tiles, info.Size()}, nil
}

// Complete builds a town's file unless it has one. A failure leaves the work to its ride.
func (f Folder) Complete(ctx context.Context, mapped *town.Town) {
	if f == "" || ctx.Err() != nil {
		return
	}
	if r := openReader(f.pathOf(mapped), mapped.Digest()); r != nil {
		r.file.Close()
	} else {
		f.fill(ctx, mapped, cores.Builders())
	}
}

func (f Folder) fill(ctx context.Context, mapped *town.Town, builders int) (tiles int, err error) {
	w, err := f.newDraft()
	if err != nil {
		return 0, err
	}
	defer f.prune(mostBytes)
	atlas := font.NewAtlas()
	plain := scenery.New(mapped, scenery.Options{Atlas: atlas})
	keys := plain.Tiles()
	var taken atomic.Int64
	var building sync.WaitGroup
	for range builders {
		building.Go(func() {
			defer w.survive()
			for number := int(taken.Add(1)) - 1; number < len(keys) && ctx.Err() == nil; number = int(taken.Add(1)) - 1 {
				w.add(number, plain.Build(keys[number]))
			}
		})
	}
	building.Wait()
	about := index{Town: mapped.Digest()}
	for _, text := range atlas.Uncommon() {
		about.Captions = append(about.Captions, setCaption(atlas, text))
	}
	return len(keys), w.finish(f.pathOf(mapped), len(keys), about)
}
