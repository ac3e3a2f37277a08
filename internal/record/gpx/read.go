package gpx

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// deepest is the most elements that may lie one inside another.
const deepest = 64

// ReadFile is Read for a file, with its name in any error.
func ReadFile(path string) (Track, error) {
	var track Track
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		track, err = Read(file)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return Track{}, fmt.Errorf("cannot read %s: %w; name a GPX file", path, pathErr.Err)
	} else if err != nil {
		return Track{}, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return track, nil
}

// Read reads GPX 1.0 or 1.1, plain or gzipped. The segments of all tracks come
// in one list, in order of time if all have one; routes stand in when there is no
// track. A time with no zone is UTC. Points that repeat the one before in place
// and time, and those with no position or at 0,0, are dropped.
func Read(r io.Reader) (Track, error) {
	text, err := readText(r)
	if err != nil {
		return Track{}, err
	}
	p := parser{Decoder: xml.NewDecoder(bytes.NewReader(text))}
	p.Strict = false // apps leave & bare in names
	p.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	if err := p.parse(); err != nil {
		return Track{}, err
	}
	track := p.track
	if track.Segments = tidy(p.tracks); len(track.Segments) == 0 {
		track.Segments = tidy(p.routes)
	}
	if len(track.Segments) == 0 || len(track.Segments) == 1 && len(track.Segments[0]) == 1 {
		return Track{}, errors.New("it holds no track of two points or more: save the recorded walk as a GPX track")
	}
	return track, nil
}

type parser struct {
	*xml.Decoder
	open           []string // the elements that the parser is inside, outermost first
	text           []byte   // of the innermost
	point          Point
	track          Track
	tracks, routes [][]Point
}

var errNotGPX = errors.New("it is not a GPX file: export the walk as GPX from the app that recorded it")

func (p *parser) parse() error {
	for {
		token, err := p.Token()
		if err != nil && len(p.open) == 0 {
			return errNotGPX
		} else if err != nil {
			return p.faultf("is cut short or is not valid XML: export the walk again")
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = p.start(token)
		case xml.CharData:
			p.text = append(p.text, token...)
		case xml.EndElement:
			if err = p.end(); err == nil && len(p.open) == 0 {
				return nil
			}
		}
		if err != nil {
			return err
		}
	}
}

func (p *parser) faultf(format string, args ...any) error {
	line, _ := p.InputPos()
	return fmt.Errorf("line %d %s", line, fmt.Sprintf(format, args...))
}

// at reports whether the parser is at a path below the root. Whole paths keep
// out the elements of the same name inside extensions.
func (p *parser) at(path ...string) bool { return slices.Equal(p.open[1:], path) }

func (p *parser) start(element xml.StartElement) error {
	p.open, p.text = append(p.open, strings.ToLower(element.Name.Local)), p.text[:0]
	switch {
	case p.open[0] != "gpx":
		return errNotGPX
	case len(p.open) > deepest:
		return p.faultf("has elements nested over %d deep: export the walk again", deepest)
	case p.at("trk", "trkseg"):
		p.tracks = append(p.tracks, nil)
	case p.at("rte"):
		p.routes = append(p.routes, nil)
	case p.at("trk", "trkseg", "trkpt"), p.at("rte", "rtept"):
		if !slices.ContainsFunc(element.Attr, isDegrees) {
			p.point = Point{} // a receiver with no fix yet, which tidy drops
			return nil
		}
		lat, latErr := p.degrees(element, "lat", 90)
		lon, lonErr := p.degrees(element, "lon", 180)
		p.point = Point{Lat: lat, Lon: lon}
		if latErr != nil {
			return latErr
		}
		return lonErr
	}
	return nil
}

// isDegrees reports whether an attribute is a latitude or longitude with something in it.
func isDegrees(attribute xml.Attr) bool {
	name, value := strings.ToLower(attribute.Name.Local), strings.ToLower(strings.TrimSpace(attribute.Value))
	return (name == "lat" || name == "lon") && value != "" && value != "nan"
}

func (p *parser) degrees(element xml.StartElement, name string, limit float64) (float64, error) {
	for _, attribute := range element.Attr {
		if strings.EqualFold(attribute.Name.Local, name) {
			// Some apps write the decimal comma of the phone's language.
			value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(attribute.Value), ",", ".", 1), 64)
			if err != nil || !(math.Abs(value) <= limit) {
				return 0, p.faultf("has the %s %.30q: it must be in degrees, from -%g to %[3]g", name, attribute.Value, limit)
			}
			return value, nil
		}
	}
	return 0, p.faultf("has a point with no %s: mend or remove that point", name)
}

func (p *parser) end() error {
	text := string(bytes.TrimSpace(p.text))
	switch {
	case p.at("trk", "trkseg", "trkpt"):
		p.tracks[len(p.tracks)-1] = append(p.tracks[len(p.tracks)-1], p.point)
	case p.at("rte", "rtept"):
		p.routes[len(p.routes)-1] = append(p.routes[len(p.routes)-1], p.point)
	case text == "":
	case p.at("trk", "trkseg", "trkpt", "time"), p.at("rte", "rtept", "time"):
		var ok bool
		if p.point.Time, ok = parseTime(text); !ok {
			return p.faultf("has the time %.40q: write it as 2026-03-14T09:30:00Z", text)
		}
	case p.at("trk", "name") && p.track.Name == "":
		p.track.Name = text
	case p.at("trk", "type") && text == simulatedType:
		p.track.Simulated = true
	}
	p.open, p.text = p.open[:len(p.open)-1], p.text[:0]
	return nil
}

func parseTime(text string) (time.Time, bool) {
	text = strings.Replace(strings.ToUpper(text), " ", "T", 1)
	for _, zone := range []string{"Z07:00", "", "Z0700", "Z07", " Z07:00", " Z0700", " UTC"} {
		if parsed, err := time.Parse("2006-01-02T15:04:05"+zone, text); err == nil {
			if parsed.Unix() <= 0 {
				return time.Time{}, true // what a receiver writes before it knows the time
			}
			return parsed, true
		}
	}
	return time.Time{}, false
}

func tidy(segments [][]Point) (kept [][]Point) {
	timed := true
	for _, segment := range segments {
		segment = slices.DeleteFunc(segment, func(p Point) bool { return p.Lat == 0 && p.Lon == 0 })
		segment = slices.CompactFunc(segment, func(a, b Point) bool { return a.Lat == b.Lat && a.Lon == b.Lon && a.Time.Equal(b.Time) })
		if len(segment) > 0 {
			kept, timed = append(kept, segment), timed && !segment[0].Time.IsZero()
		}
	}
	if timed {
		slices.SortStableFunc(kept, func(a, b []Point) int { return a[0].Time.Compare(b[0].Time) })
	}
	return kept
}
