package view

import (
	"context"
	"fmt"
	"image"
	"math"
	"sync"

	"pedal/assets/font"
	"pedal/assets/mesh"
	"pedal/internal/cores"
	"pedal/internal/tilecache"
	"pedal/navigation/geom"
	"pedal/render"
	"pedal/world/town"
	"pedal/world/town/scenery"
)

const (
	sliceBytes = 2 << 20 // a frame stops uploading once it has passed this
	// tileDiscount is how many bytes of a tile count as one. They are only copied, and a driver rearranges a picture's.
	tileDiscount = 4
	photosAhead  = 3   // that may wait in memory: a panorama takes 45 MB
	builtAhead   = 192 // tiles that may wait in memory for their upload
)

// Source is scenery that has yet to be built.
type Source struct {
	Tiles    []Tile
	Skyline  func() mesh.Tile // seen from everywhere; may be nil
	Pictures []image.Image
	// Photos are called on some other goroutine. The first becomes render.Photo 1.
	Photos []func() (render.Pixels, error)
	// Close, unless nil, is called on some other goroutine once nothing more will be built.
	Close func()
}

// Tile is one square of a Source.
type Tile struct {
	Centre geom.Vec
	Build  func() mesh.Tile // called on some other goroutine
}

// TownSource lists a town's tiles.
func TownSource(s *scenery.Scenery) Source { return CachedTownSource(s, "", nil, nil) }

// CachedTownSource is TownSource by way of a cache, with the arguments of Folder.Tiles.
func CachedTownSource(s *scenery.Scenery, cache tilecache.Folder, mapped *town.Town, atlas *font.Atlas) Source {
	tiles := cache.Tiles(mapped, s, atlas)
	source := Source{Pictures: s.Pictures(), Close: func() { tiles.Close() }}
	if s.HasSkyline() {
		source.Skyline = s.BuildSkyline
	}
	for number, key := range s.Tiles() {
		source.Tiles = append(source.Tiles, Tile{key.Centre(), func() mesh.Tile { return tiles.Build(number) }})
	}
	return source
}

// LoadOptions say what to leave out.
type LoadOptions struct {
	Near   geom.Vec
	Radius float64 // metres from Near to the farthest centre; 0 for no limit
}

// Loader builds scenery on other goroutines, and uploads it a slice at a time.
// Load may be called anywhere; the methods belong to the frame thread.
type Loader struct {
	pieces   []piece // pictures and photos, then tiles
	uploaded int
	photo    *render.PhotoUpload // of the next piece, if that is part way up
	permits  chan struct{}       // one for each piece that may be built ahead
	cancel   context.CancelFunc
	closed   chan struct{}
	err      error
}

type piece struct {
	distance float64 // metres from Near
	build    func() upload
	built    chan upload
	after    <-chan struct{} // if not nil, it is built only once this is closed
	done     chan struct{}   // if not nil, it is closed once the piece is uploaded
}

// upload is a tile, a picture, a photo or a failure.
type upload struct {
	tile    render.Tile
	picture *render.Picture
	photo   *render.Pixels
	err     error
}

// Load starts building. Cancel a Loader that is dropped before it is done.
func Load(source Source, o LoadOptions) *Loader {
	ctx, cancel := context.WithCancel(context.Background())
	l := &Loader{permits: make(chan struct{}, builtAhead), cancel: cancel, closed: make(chan struct{})}
	for _, picture := range source.Pictures {
		l.plan(0, func() upload { return upload{picture: new(render.NewPicture(picture))} })
	}
	l.planPhotos(source.Photos)
	if source.Skyline != nil {
		l.plan(0, func() upload { return upload{tile: render.NewTile(source.Skyline())} })
	}
	for _, tile := range source.Tiles {
		if distance := tile.Centre.Dist(o.Near); o.Radius == 0 || distance <= o.Radius {
			l.plan(distance, func() upload { return upload{tile: render.NewTile(tile.Build())} })
		}
	}

	queue := make(chan piece, len(l.pieces))
	for i := range l.pieces {
		queue <- l.pieces[i]
		l.pieces[i].build = nil // so that the source can be collected once it is built
	}
	close(queue)
	var workers sync.WaitGroup
	for range cores.Builders() {
		workers.Go(func() { l.work(ctx, queue) })
	}
	go func(closeSource func()) {
		defer close(l.closed)
		workers.Wait()
		if closeSource != nil {
			closeSource()
		}
	}(source.Close)
	return l
}

func (l *Loader) plan(distance float64, build func() upload) {
	l.pieces = append(l.pieces, piece{distance: distance, build: build, built: make(chan upload, 1)})
}

func (l *Loader) planPhotos(photos []func() (render.Pixels, error)) {
	for i, prepare := range photos {
		l.plan(0, func() upload {
			pixels, err := prepare()
			if err != nil {
				return upload{err: err}
			}
			return upload{photo: &pixels}
		})
		last := len(l.pieces) - 1
		l.pieces[last].done = make(chan struct{})
		if i >= photosAhead {
			l.pieces[last].after = l.pieces[last-photosAhead].done
		}
	}
}

func (l *Loader) work(ctx context.Context, queue <-chan piece) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case l.permits <- struct{}{}:
			p, more := <-queue
			if !more {
				<-l.permits
				return
			}
			if p.after != nil {
				select {
				case <-p.after:
				case <-ctx.Done():
					return
				}
			}
			p.built <- p.attempt()
		}
	}
}

// attempt builds a piece. A generator that trips over an odd map must not take
// the process down while someone wears the headset.
func (p piece) attempt() (u upload) {
	defer func() {
		if fault := recover(); fault != nil {
			u.err = fmt.Errorf("cannot build the scenery %.0f m from the start (%v); please report this with the map", p.distance, fault)
		}
	}()
	return p.build()
}

// Step uploads a frame's share of what is ready. It never waits.
func (l *Loader) Step(into *render.Scenery) error {
	for spent := 0; spent < sliceBytes && !l.Done(); {
		if l.photo != nil {
			spent += l.advancePhoto(sliceBytes - spent)
			continue
		}
		select {
		case u := <-l.pieces[l.uploaded].built:
			spent += l.upload(into, u)
		default:
			return nil
		}
	}
	return l.err
}

// Finish waits for all that is left, and uploads it.
func (l *Loader) Finish(into *render.Scenery) error {
	for !l.Done() {
		if l.photo != nil {
			l.advancePhoto(math.MaxInt)
		} else {
			l.upload(into, <-l.pieces[l.uploaded].built)
		}
	}
	return l.err
}

// upload returns its cost in bytes. A photo is only begun.
func (l *Loader) upload(into *render.Scenery, u upload) (cost int) {
	if u.photo != nil {
		l.photo = into.AddPhoto(*u.photo)
		return 0
	}
	if u.picture != nil {
		cost, u.err = sliceBytes, into.AddPicture(*u.picture)
	}
	cost += into.AddTile(u.tile) / tileDiscount
	l.finishPiece(u.err)
	if l.Done() && l.err == nil {
		into.Trim()
	}
	return cost
}

func (l *Loader) advancePhoto(bytes int) (cost int) {
	cost = l.photo.Advance(bytes)
	if l.photo.Done() {
		l.photo = nil
		close(l.pieces[l.uploaded].done)
		l.finishPiece(nil)
	}
	return cost
}

func (l *Loader) finishPiece(err error) {
	<-l.permits
	l.uploaded, l.err = l.uploaded+1, err
	if l.Done() {
		l.cancel()
	}
}

// Done reports whether there is no more to upload, be it through an error or Cancel.
func (l *Loader) Done() bool { return l.uploaded == len(l.pieces) || l.err != nil }

// Wait returns once a Loader that is Done has stopped building, and closed its Source. Any goroutine may call it.
func (l *Loader) Wait() { <-l.closed }

// Progress is the share that has been uploaded, 0 to 1.
func (l *Loader) Progress() float32 {
	if len(l.pieces) == 0 {
		return 1
	}
	return float32(l.uploaded) / float32(len(l.pieces))
}

// Cancel stops the building, without waiting. Step then returns context.Canceled.
func (l *Loader) Cancel() {
	l.cancel()
	if !l.Done() {
		l.err = context.Canceled
	}
}
