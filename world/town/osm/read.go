package osm

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"pedal/internal/charset"
)

const (
	// maxObjects limits the nodes, ways and relations that are held in memory.
	maxObjects = 5_000_000
	// maxBytes limits the unpacked size of a file that is read whole, and
	// maxRegionBytes that of a file from which a part is cut.
	maxBytes       = 1 << 30
	maxRegionBytes = 64 << 30

	maxParts     = 100_000    // tags, nodes or members of one object
	maxHeldParts = 40_000_000 // and of all that are held
	maxItemBytes = 32 << 20   // one PBF block, XML token or JSON element
	maxPackings  = 2          // a download may pack a packed file again
)

// A problem is an error that is ready for the user. Any other error from a
// decoder means that the file is damaged.
type problem string

func (p problem) Error() string { return string(p) }

const (
	cutItOut = "cut a neighbourhood out of it with 'pedal town import --around LAT,LON --radius M'"

	errEmpty  problem = "the file is empty: download the map again"
	errNotMap problem = "the file is not a map: give OpenStreetMap XML, PBF or Overpass JSON, or a .town file"
	errZip    problem = "the file is a zip archive: unpack it, and give the map that is inside"
	errCutOff problem = "the file is cut off before its end: download or copy it again"
)

// Options choose what Read keeps.
type Options struct {
	// Within keeps only the nodes that it accepts and the ways and relations
	// that use them, whole. The file is then read up to five times, and the rest
	// of it is never held. Nil keeps everything.
	Within func(lat, lon float64) bool
}

// Read reads a map. The file need be able to seek only if o.Within is set.
func Read(ctx context.Context, file io.Reader, o Options) (*Map, error) {
	if o.Within != nil {
		seeker, seeks := file.(io.ReadSeeker)
		if !seeks {
			return nil, problem("a part cannot be cut from a pipe: save the map to a file first")
		}
		return cut(ctx, seeker, selection{within: o.Within})
	}
	var all store
	s := sink{node: all.addNode, way: all.addWay, relation: all.addRelation, into: &all}
	if err := s.scan(ctx, file, maxBytes); err != nil {
		return nil, err
	}
	all.Sort()
	return &all.Map, nil
}

// scan sends every object of a file to s.
func (s *sink) scan(ctx context.Context, file io.Reader, limit int64) error {
	s.meter = meter{ctx: ctx, limit: limit}
	err := s.decode(file)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case s.into.full != nil:
		return s.into.full
	case err == nil || errors.As(err, new(problem)):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || strings.Contains(err.Error(), "unexpected EOF"):
		return errCutOff
	}
	return fmt.Errorf("the file is damaged (%.200v): download or copy it again", err)
}

func (s *sink) decode(file io.Reader) error {
	in, err := unpack(file)
	if err != nil {
		return err
	}
	head, _ := in.Peek(16)
	switch {
	case isPBF(head):
		s.from = in
		return s.decodePBF()
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return errZip
	}
	s.from = charset.UndoUTF16(in)
	text := bufio.NewReaderSize(&s.meter, 64<<10)
	first, _, err := text.ReadRune()
	for err == nil && strings.ContainsRune(" \t\r\n\ufeff", first) {
		first, _, err = text.ReadRune()
	}
	if err == io.EOF {
		return errEmpty
	}
	if err == nil {
		err = text.UnreadRune()
	}
	switch {
	case err != nil:
		return err
	case first == '<':
		return s.decodeXML(text)
	case first == '{':
		return s.decodeJSON(text)
	}
	return errNotMap
}

func unpack(file io.Reader) (*bufio.Reader, error) {
	in := bufio.NewReader(file)
	for range maxPackings {
		switch head, _ := in.Peek(3); {
		case bytes.HasPrefix(head, []byte{0x1f, 0x8b}):
			unpacked, err := gzip.NewReader(in)
			if err != nil {
				return nil, err
			}
			in = bufio.NewReader(unpacked)
		case string(head) == "BZh":
			in = bufio.NewReader(bzip2.NewReader(in))
		}
	}
	return in, nil
}

// meter passes on unpacked bytes until there are too many, or the work is cancelled.
type meter struct {
	ctx       context.Context
	from      io.Reader
	limit     int64
	total     int64
	itemStart int64 // total when the decoder last finished something
}

func (m *meter) Read(p []byte) (int, error) {
	if err := m.count(0); err != nil {
		return 0, err
	}
	if m.total-m.itemStart > maxItemBytes {
		return 0, fmt.Errorf("one item is longer than %d MB", maxItemBytes>>20)
	}
	n, err := m.from.Read(p)
	m.total += int64(n)
	return n, err
}

func (m *meter) count(bytes int) error {
	if m.total += int64(bytes); m.total <= m.limit {
		return m.ctx.Err()
	}
	remedy := cutItOut
	if m.limit == maxRegionBytes {
		remedy = "download a smaller region"
	}
	return problem(fmt.Sprintf("the file unpacks to more than the limit of %d GB: %s", m.limit>>30, remedy))
}

// itemDone reports whether the decoder should go on to the next item.
func (s *sink) itemDone() error {
	s.itemStart = s.total
	return s.into.full
}

// sink is where a decoder sends objects. One that is nil is not wanted. The
// decoder reuses an object's slices once the call returns.
type sink struct {
	meter
	node     func(Node)
	way      func(Way)
	relation func(Relation)
	into     *store
}

func onEarth(lat, lon float64) bool { return math.Abs(lat) <= 90 && math.Abs(lon) <= 180 }

func (s *sink) sendBounds(b Bounds) {
	if onEarth(b.South, b.West) && onEarth(b.North, b.East) && b.South < b.North && b.West != b.East && len(s.into.Bounds) < maxParts {
		s.into.Bounds = append(s.into.Bounds, b)
	}
}

func (s *sink) sendNode(n Node) {
	if !onEarth(n.Lat, n.Lon) {
		s.into.Unreadable++
	} else if s.node != nil {
		// OpenStreetMap keeps seven decimals; rounding makes every format agree.
		n.Lat, n.Lon = math.Round(n.Lat*1e7)/1e7, math.Round(n.Lon*1e7)/1e7
		s.node(n)
	}
}

func (s *sink) sendWay(w Way) {
	if s.way != nil {
		s.way(w)
	}
}

func (s *sink) sendRelation(r Relation) {
	switch {
	case s.relation == nil:
	case r.isStreet():
		s.relation(r)
	case r.Tags.Is("type", "multipolygon"):
		s.relation(Relation{ID: r.ID, Members: r.Members, Tags: r.Tags})
	}
}

// sendPoint makes a node of a position that Overpass gives with no id. Equal
// positions get one id, far below any that an editor gives to a new node.
func (s *sink) sendPoint(lat, lon float64) int64 {
	id := math.MinInt64 + int64(math.Round((lat+90)*1e7))<<32 + int64(math.Round((lon+180)*1e7))
	s.sendNode(Node{ID: id, Lat: lat, Lon: lon})
	return id
}

var errTooManyParts = fmt.Errorf("one object has more than %d tags, nodes or members", maxParts)
