package profile

import (
	"errors"
	"fmt"
	"os"
	"runtime/metrics"
)

// Options say what a Recorder keeps.
type Options struct {
	Trace  string // a file for every frame; empty for none
	Misses string // a folder for the seconds round missed frames; empty for none
	About  string // names the traces
}

// Recorder takes frames from the frame thread in batches, and writes them on a goroutine of its own.
type Recorder struct {
	filling    *batch // frame thread only
	free, full chan *batch
	done       chan struct{}

	file   *os.File
	trace  *traceWriter
	misses *missRecorder
}

type batch struct {
	frames [64]Frame
	count  int
	last   bool // of a session
}

// batches is enough to buffer ten seconds while the disk hangs. After that, frames are dropped.
const batches = 16

// Record starts a Recorder.
func Record(o Options) (*Recorder, error) {
	r := &Recorder{free: make(chan *batch, batches), full: make(chan *batch, batches), done: make(chan struct{})}
	if o.Trace != "" {
		var err error
		if r.file, err = create(o.Trace); err != nil {
			return nil, err
		}
		r.trace = newTraceWriter(r.file, o.About)
	}
	if o.Misses != "" {
		r.misses = &missRecorder{folder: o.Misses, about: o.About}
	}
	for range batches {
		r.free <- new(batch)
	}
	go r.write()
	return r, nil
}

func create(path string) (*os.File, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("cannot write the profile %s: %w; check that its folder exists and is yours", path, errors.Unwrap(err))
	}
	return file, nil
}

// Add copies a frame. It waits for the writer only if the frame is unpaced.
func (r *Recorder) Add(f *Frame) {
	unpaced := f.Period == 0
	if unpaced && r.trace == nil {
		return
	}
	b := r.currentBatch(unpaced)
	if b == nil {
		return
	}
	b.frames[b.count] = *f
	b.count++
	if b.count == len(b.frames) {
		r.full <- b
		r.filling = nil
	}
}

// currentBatch takes a free batch if need be. It is nil if there is none and wait is false.
func (r *Recorder) currentBatch(wait bool) *batch {
	if r.filling == nil && (wait || len(r.free) > 0) {
		r.filling = <-r.free
	}
	return r.filling
}

// Flush ends a session, so that its last frames are written. It never waits.
func (r *Recorder) Flush() {
	if b := r.currentBatch(false); b != nil {
		b.last = true
		r.full <- b
		r.filling = nil
	}
}

func (r *Recorder) write() {
	defer close(r.done)
	memory := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/cycles/total:gc-cycles"}}
	for b := range r.full {
		for i := range b.count {
			if r.trace != nil {
				r.trace.frame(&b.frames[i])
			}
			r.misses.add(&b.frames[i])
		}
		if r.trace != nil && b.count > 0 {
			metrics.Read(memory)
			at := b.frames[b.count-1].Ended
			r.trace.counter("Go heap MB", at, float64(memory[0].Value.Uint64()/1e5)/10)
			r.trace.counter("collections", at, float64(memory[1].Value.Uint64()))
			r.trace.out.Flush()
		}
		if b.last {
			r.misses.flush()
		}
		b.count, b.last = 0, false
		r.free <- b
	}
	r.misses.flush()
}

// Close finishes the files, after the last Add.
func (r *Recorder) Close() error {
	r.Flush()
	close(r.full)
	<-r.done
	if r.trace == nil {
		return nil
	}
	if err := errors.Join(r.trace.end(), r.file.Close()); err != nil {
		return fmt.Errorf("the profile is not whole: %w; make room on its disk", err)
	}
	return nil
}
