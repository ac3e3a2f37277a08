package osm

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"

	"pedal/internal/charset"
)

type jsonElement struct {
	Type     string
	ID       json.Number
	Visible  *bool
	Lat, Lon json.Number
	Tags     map[string]jsonText
	Nodes    []int64
	Geometry []*point // null where the query's box cuts it
	Members  []struct {
		Type, Role string
		Ref        int64
		Geometry   []*point
	}
}

// jsonText is a tag's value, which a script may have turned into a number.
type jsonText string

func (t *jsonText) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || data[0] == 'n' {
		return json.Unmarshal(data, (*string)(t))
	}
	*t = jsonText(data)
	return nil
}

func (s *sink) decodeJSON(text *bufio.Reader) error {
	decoder := json.NewDecoder(&charset.Stream{From: text})
	if _, err := decoder.Token(); err != nil {
		return err
	}
	isMap := false
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		switch key {
		case "elements":
			isMap, err = true, s.decodeElements(decoder)
		case "bounds":
			var b struct{ MinLat, MinLon, MaxLat, MaxLon float64 }
			err = decoder.Decode(&b)
			s.sendBounds(Bounds{b.MinLat, b.MinLon, b.MaxLat, b.MaxLon})
		case "remark":
			var remark jsonText
			if err = decoder.Decode(&remark); err == nil {
				err = checkRemark(string(remark))
			}
		case "features":
			err = problem("the file is GeoJSON, which does not say how streets join: export the map as OpenStreetMap data")
		default:
			err = decoder.Decode(new(json.RawMessage))
		}
		if err != nil {
			return err
		}
	}
	if _, err := decoder.Token(); err != nil {
		return err
	}
	if !isMap {
		return errNotMap
	}
	_, err := io.Copy(io.Discard, text) // a packed file has its checksum at the end
	return err
}

func (s *sink) decodeElements(decoder *json.Decoder) error {
	if token, err := decoder.Token(); err != nil {
		return err
	} else if token != json.Delim('[') {
		return errNotMap
	}
	for decoder.More() {
		var in jsonElement
		err := decoder.Decode(&in)
		if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped {
			s.into.Unreadable++
		} else if err != nil {
			return err
		} else if e := in.element(); e.parts() > 2*maxParts {
			return errTooManyParts
		} else {
			s.send(&e)
		}
		if err := s.itemDone(); err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}

func (in *jsonElement) element() element {
	id, err := in.ID.Int64()
	e := element{kind: in.Type, id: id, hasID: err == nil, deleted: in.Visible != nil && !*in.Visible, at: nowhere, refs: in.Nodes, line: jsonLine(in.Geometry)}
	if lat, err := in.Lat.Float64(); err == nil {
		e.at.Lat = lat
	}
	if lon, err := in.Lon.Float64(); err == nil {
		e.at.Lon = lon
	}
	for _, key := range slices.Sorted(maps.Keys(in.Tags)) {
		e.tags = append(e.tags, Tag{key, string(in.Tags[key])})
	}
	for _, m := range in.Members {
		e.members = append(e.members, member{m.Type, m.Ref, m.Role, jsonLine(m.Geometry)})
	}
	return e
}

func jsonLine(geometry []*point) []point {
	line := make([]point, len(geometry))
	for i, p := range geometry {
		line[i] = nowhere
		if p != nil {
			line[i] = *p
		}
	}
	return line
}
