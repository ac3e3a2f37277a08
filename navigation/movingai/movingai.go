package movingai

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

const (
	// maxSide limits a map's width and height. Published maps have about a thousand.
	maxSide = 16384
	// maxQueries limits a scenario.
	maxQueries = 1_000_000

	openGround    = ".GS"
	blockedGround = "@OTW"
)

// ReadMap reads a .map file into a grid whose cells are 1 m wide.
func ReadMap(r io.Reader) (*grid.Grid, error) {
	in := newLines(r)
	width, height, err := readHeader(in)
	if err != nil {
		return nil, err
	}
	g, err := grid.New(grid.Options{Width: width, Height: height, CellSize: 1})
	if err != nil {
		return nil, err
	}
	for z := range height {
		row, ok := in.next()
		if !ok {
			return nil, in.endedf("it has %d rows but its height is %d: the file is cut short, so copy it again", z, height)
		}
		for x, ground := range row {
			if strings.ContainsRune(openGround, ground) {
				g.Set(grid.Cell{X: int32(x), Z: int32(z)}, true)
			} else if !strings.ContainsRune(blockedGround, ground) {
				return nil, in.errorf("%q is no kind of ground: use one of %s for open and %s for blocked", ground, openGround, blockedGround)
			}
		}
		if len(row) != width {
			return nil, in.errorf("the row has %d cells but the width is %d: make them agree", len(row), width)
		}
	}
	if _, more := in.next(); more {
		return nil, in.errorf("there are more rows than the height of %d: make them agree", height)
	}
	return g, in.err()
}

func readHeader(in *lines) (width, height int, err error) {
	const form = `a Moving AI map starts with the lines "type octile", "height N", "width N" and "map"`
	for {
		line, ok := in.next()
		if !ok {
			return 0, 0, in.endedf("it has no map in it: %s", form)
		}
		switch fields := strings.Fields(strings.ToLower(line)); {
		case len(fields) == 1 && fields[0] == "map" && width > 0 && height > 0:
			return width, height, nil
		case len(fields) == 2 && fields[0] == "type" && fields[1] == "octile":
		case len(fields) == 2 && (fields[0] == "width" || fields[0] == "height"):
			side, err := strconv.Atoi(fields[1])
			if err != nil || side < 1 || side > maxSide {
				return 0, 0, in.errorf("the %s is %.20q: give a whole number from 1 to the limit of %d", fields[0], fields[1], maxSide)
			}
			if fields[0] == "width" {
				width = side
			} else {
				height = side
			}
		default:
			return 0, 0, in.errorf("%.20q is out of place: %s", line, form)
		}
	}
}

// Query is one line of a scenario.
type Query struct {
	Line        int // in the file, from 1
	Start, Goal geom.Pos
	Length      float64 // cells: the published shortest length
	Rounding    float64 // cells: the most that printing Length can have changed it
}

// ReadScenario reads a .scen file for a map that ReadMap has read.
func ReadScenario(r io.Reader, g *grid.Grid) ([]Query, error) {
	in := newLines(r)
	var queries []Query
	for line, ok := in.next(); ok; line, ok = in.next() {
		fields := strings.Fields(line)
		if len(queries) == 0 && strings.EqualFold(fields[0], "version") {
			continue
		}
		if len(queries) == maxQueries {
			return nil, in.errorf("there are more than %d queries: split the scenario", maxQueries)
		}
		query, err := parseQuery(fields, g)
		if err != nil {
			return nil, in.errorf("%w", err)
		}
		query.Line = in.number
		queries = append(queries, query)
	}
	if len(queries) == 0 {
		return nil, in.endedf("it has no queries: give a Moving AI .scen file")
	}
	return queries, in.err()
}

var columns = [...]string{"map width", "map height", "start x", "start y", "goal x", "goal y", "length"}

func parseQuery(fields []string, g *grid.Grid) (Query, error) {
	if len(fields) < 2+len(columns) {
		return Query{}, fmt.Errorf("it has %d fields: a query needs bucket, map, %s", len(fields), strings.Join(columns[:], ", "))
	}
	fields = fields[len(fields)-len(columns):] // the map's name may hold spaces
	var v [len(columns)]float64
	for i, field := range fields {
		var err error
		if v[i], err = strconv.ParseFloat(field, 64); err != nil || math.IsNaN(v[i]) || math.IsInf(v[i], 0) {
			return Query{}, fmt.Errorf("the %s, %.20q, is not a number: correct it", columns[i], field)
		}
		if columns[i] != "length" && v[i] != math.Trunc(v[i]) {
			return Query{}, fmt.Errorf("the %s, %.20q, is not a whole number of cells: correct it", columns[i], field)
		}
	}
	if shape := g.Shape(); v[0] != float64(shape.Width) || v[1] != float64(shape.Height) {
		return Query{}, fmt.Errorf("the query is for a map of %g × %g but this one is %d × %d: give the scenario's own map", v[0], v[1], shape.Width, shape.Height)
	}
	_, decimals, _ := strings.Cut(fields[6], ".")
	return Query{
		Start: geom.V(v[2]+0.5, v[3]+0.5).On(0), Goal: geom.V(v[4]+0.5, v[5]+0.5).On(0),
		Length: v[6], Rounding: math.Pow10(-len(decimals)) / 2,
	}, nil
}

// lines gives a text's lines that are not blank, however it was saved.
type lines struct {
	scanner *bufio.Scanner
	number  int
}

func newLines(r io.Reader) *lines {
	scanner := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	scanner.Split(splitLines)
	return &lines{scanner: scanner}
}

// splitLines ends a line at LF, CRLF or CR.
func splitLines(data []byte, atEOF bool) (int, []byte, error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (in *lines) next() (string, bool) {
	const endOfFile = "\x1a" // as old Windows tools write it
	for in.scanner.Scan() {
		in.number++
		if line := strings.TrimSpace(strings.TrimSuffix(in.scanner.Text(), endOfFile)); line != "" {
			return line, true
		}
	}
	return "", false
}

func (in *lines) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", in.number, fmt.Errorf(format, args...))
}

// endedf explains an early end, unless a failure to read caused it.
func (in *lines) endedf(format string, args ...any) error {
	if err := in.err(); err != nil {
		return err
	}
	return fmt.Errorf(format, args...)
}

func (in *lines) err() error {
	if errors.Is(in.scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than %d bytes: give a Moving AI text file", in.number+1, bufio.MaxScanTokenSize)
	}
	return in.scanner.Err()
}
