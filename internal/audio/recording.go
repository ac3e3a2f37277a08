package audio

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"

	"pedal/internal/safefile"
)

// Recording writes a Mixer's frames to a WAV file, in step with the scene's
// time however fast that runs.
type Recording struct {
	frames chan frame
	wait   bool
	done   chan error
}

// Record starts the file. With wait, for scenes that outrun the clock, the
// frame thread waits for the disk; without, frames that find it behind are skipped.
func Record(path string, wait bool) (*Recording, error) {
	const backlog = 256 // frames
	r := &Recording{frames: make(chan frame, backlog), wait: wait, done: make(chan error, 1)}
	opened := make(chan struct{})
	go func() {
		var size int64
		err := safefile.Write(path, func(w io.Writer) (err error) {
			close(opened)
			size, err = r.write(w)
			for range r.frames { // after a failure, so that nobody waits for ever
			}
			return err
		})
		if err == nil {
			err = setLength(path, size)
		}
		r.done <- err
	}()
	select {
	case <-opened:
		return r, nil
	case err := <-r.done:
		return nil, err
	}
}

// Close finishes the file. No Mixer may be feeding it.
func (r *Recording) Close() error {
	close(r.frames)
	return <-r.done
}

func (r *Recording) take(f *frame) {
	if r.wait {
		r.frames <- *f
		return
	}
	select {
	case r.frames <- *f:
	default:
	}
}

// longestData is what a WAV file can hold: nearly seven hours.
const longestData = (math.MaxUint32 - 36) / pcmSize * pcmSize

func (r *Recording) write(w io.Writer) (size int64, err error) {
	var (
		sound   renderer
		pcm     [pcmSize]byte
		written float64 // seconds
	)
	_, err = w.Write(wavHeader(longestData))
	renderUntil := func(time float64) {
		for ; written < time && size < longestData && err == nil; written, size = written+blockTime, size+pcmSize {
			sound.renderPCM(&pcm)
			_, err = w.Write(pcm[:])
		}
	}
	for f := range r.frames {
		renderUntil(f.time)
		sound.take(&f)
	}
	const fadeOut = 0.25 // seconds
	sound.take(&frame{})
	renderUntil(written + fadeOut)
	return size, err
}

// setLength mends the header, which was written before the length was known.
func setLength(path string, size int64) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(wavHeader(uint32(size)))
	return errors.Join(err, file.Close())
}

func wavHeader(dataSize uint32) []byte {
	const formatSize, plainPCM, channels, bytesEach = 16, 1, 2, 2
	le := binary.LittleEndian
	h := le.AppendUint32([]byte("RIFF"), 36+dataSize)
	h = le.AppendUint32(append(h, "WAVEfmt "...), formatSize)
	h = le.AppendUint16(le.AppendUint16(h, plainPCM), channels)
	h = le.AppendUint32(le.AppendUint32(h, Rate), Rate*channels*bytesEach)
	h = le.AppendUint16(le.AppendUint16(h, channels*bytesEach), 8*bytesEach)
	return le.AppendUint32(append(h, "data"...), dataSize)
}
