package app

import (
	"context"
	"errors"
	"image"
	"sync"
	"sync/atomic"

	"pedal/render"
)

// readback passes small pictures of the rider's view out of the frame loop,
// which only starts the GPU's copy and later sees that it is done.
type readback struct {
	// reading keeps out a second reader, and the closing of the renderer whose memory is read.
	reading sync.Mutex
	wanted  atomic.Bool
	ready   chan []byte // holds one; the loop sends once for each request
	awaited bool        // a reader gave up, so its picture is still to come

	copying bool // the frame thread's own
}

// errNoPicture is Preview's error on a display that draws nothing.
var errNoPicture = errors.New("this display draws no picture")

// Preview fills a picture of render.GlimpseSize with what the rider sees next.
// It waits for a session's frame, and any goroutine may call it.
func (a *App) Preview(ctx context.Context, into *image.RGBA) error {
	if a.renderer == nil {
		return errNoPicture
	}
	p := &a.readback
	p.reading.Lock()
	defer p.reading.Unlock()
	if a.Ended() {
		return errClosed
	}
	if p.awaited && len(p.ready) > 0 {
		<-p.ready // it is stale by now
		p.awaited = false
	}
	if !p.awaited {
		p.awaited = true
		p.wanted.Store(true)
	}
	select {
	case rows := <-p.ready:
		for y := range render.GlimpseSize.Y {
			copy(into.Pix[y*into.Stride:][:into.Stride], rows[len(rows)-(y+1)*into.Stride:])
		}
		p.awaited = false
		return nil
	case <-a.ending:
		return errClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

// serve follows each frame of a session.
func (p *readback) serve(renderer *render.Renderer, drawn bool) error {
	if p.copying {
		if rows := renderer.Glimpse(); rows != nil {
			p.copying = false
			p.ready <- rows
		}
	} else if drawn && p.wanted.CompareAndSwap(true, false) {
		p.copying = true
		return renderer.StartGlimpse()
	}
	return nil
}
