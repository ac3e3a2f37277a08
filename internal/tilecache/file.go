package tilecache

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"pedal/assets/mesh"
	"pedal/internal/crc"
	"pedal/internal/version"
)

// A file is each tile's record in order, then its index in gob, each with a CRC-32, and last where the index starts.
type index struct {
	Program  string
	Town     string  // its digest
	Ends     []int64 // of each tile's record
	Captions []caption
}

const trailerBytes = 8

// program stands for the version of the format, and of all the code that builds scenery. A commit
// would not tell apart two builds of changed sources. It is read at the start, before an upgrade can replace the file.
var program = func() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return fmt.Sprint(time.Now()) // which no other run shares
	}
	return fmt.Sprint(version.Current(), info.Size(), info.ModTime().UnixNano())
}()

// reader serves any goroutine.
type reader struct {
	index
	file *os.File
}

// openReader gives nil unless the file is a finished one, of this town and by this program.
func openReader(path, digest string) *reader {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	r := &reader{file: file}
	if !r.readIndex() || r.Program != program || r.Town != digest {
		file.Close()
		return nil
	}
	return r
}

func (r *reader) readIndex() bool {
	const longest = 64 << 20 // bytes, so that a damaged trailer claims little memory
	info, err := r.file.Stat()
	if err != nil {
		return false
	}
	var trailer [trailerBytes]byte
	end := info.Size() - trailerBytes
	_, err = r.file.ReadAt(trailer[:], end)
	start := int64(binary.LittleEndian.Uint64(trailer[:]))
	if err != nil || start < 0 || start > end || end-start > longest {
		return false
	}
	encoded, whole := r.read(start, end)
	return whole && gob.NewDecoder(bytes.NewReader(encoded)).Decode(&r.index) == nil
}

func (r *reader) read(start, end int64) (body []byte, whole bool) {
	data := make([]byte, end-start)
	if _, err := r.file.ReadAt(data, start); err != nil {
		return nil, false
	}
	return crc.Cut(data)
}

func (r *reader) tile(number int) (_ mesh.Tile, whole bool) {
	var start int64
	if number > 0 {
		start = r.Ends[number-1]
	}
	record, whole := r.read(start, r.Ends[number])
	if !whole {
		return mesh.Tile{}, false
	}
	return viewTile(record), true
}

// writer takes tiles from any goroutine, and writes them in order, so that a file cannot tell where a ride began.
type writer struct {
	file  *os.File
	room  int64     // the most bytes that it may have
	spare sync.Pool // of *[]byte

	mutex   sync.Mutex
	waiting map[int]*[]byte // for the tiles before them
	ends    []int64
	size    int64
	err     error
}

var (
	errPartial  = errors.New("not every tile was built")
	errTooLarge = fmt.Errorf("it would take more than %d GB, or leave less than %d GB free", mostBytes>>30, leastFree>>30)
)

func newWriter(file *os.File, room int64) *writer {
	return &writer{file: file, room: room, waiting: map[int]*[]byte{}, spare: sync.Pool{New: func() any { return new([]byte) }}}
}

func (w *writer) add(number int, tile mesh.Tile) {
	record := w.spare.Get().(*[]byte)
	*record = crc.Append(appendTile((*record)[:0], tile))
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.err != nil {
		return
	}
	w.waiting[number] = record
	for next := w.waiting[len(w.ends)]; next != nil; next = w.waiting[len(w.ends)] {
		delete(w.waiting, len(w.ends))
		w.write(*next)
		w.ends = append(w.ends, w.size)
		w.spare.Put(next)
	}
}

// survive, deferred, turns a builder's panic into the file's failure, since a console may be building it.
func (w *writer) survive() {
	if fault := recover(); fault != nil {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.err = cmp.Or(w.err, fmt.Errorf("a tile could not be built (%v)", fault))
	}
}

func (w *writer) write(data []byte) {
	if w.size += int64(len(data)); w.size > w.room {
		w.err = cmp.Or(w.err, errTooLarge)
	}
	if w.err == nil {
		_, w.err = w.file.Write(data)
	}
}

// finish gives the draft its name if it has so many tiles, and else deletes it. It does not
// wait for the disk: what a power cut loses fails its checksum.
func (w *writer) finish(path string, tiles int, about index) error {
	defer os.Remove(w.file.Name())
	if len(w.ends) < tiles {
		w.err = cmp.Or(w.err, errPartial)
	}
	var encoded bytes.Buffer
	about.Program, about.Ends = program, w.ends
	w.err = cmp.Or(w.err, gob.NewEncoder(&encoded).Encode(about))
	w.write(binary.LittleEndian.AppendUint64(crc.Append(encoded.Bytes()), uint64(w.size)))
	if err := cmp.Or(w.err, w.file.Close()); err != nil {
		return err
	}
	return os.Rename(w.file.Name(), path)
}
