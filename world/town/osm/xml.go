package osm

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"pedal/internal/charset"
)

const maxXMLDepth = 32

func (s *sink) decodeXML(text *bufio.Reader) error {
	stream := &charset.Stream{From: text}
	decoder := xml.NewDecoder(stream)
	decoder.Entity, decoder.CharsetReader = xml.HTMLEntity, stream.Declared
	var (
		open []string // the names of the elements that we are inside
		e    element
	)
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if open = append(open, token.Name.Local); len(open) > maxXMLDepth {
				return fmt.Errorf("elements nest more than %d deep", maxXMLDepth)
			}
			err = s.startXML(&e, open, token.Attr)
		case xml.EndElement:
			if len(open) == 0 || open[len(open)-1] != token.Name.Local {
				line, _ := decoder.InputPos()
				return fmt.Errorf("line %d closes <%.40s>, which is not open", line, token.Name.Local)
			}
			if open = open[:len(open)-1]; len(open) == 0 {
				return finishXML(decoder)
			} else if len(open) == 1 && e.kind != "" {
				s.send(&e)
			}
		case xml.Directive:
			if bytes.HasPrefix(bytes.ToLower(token), []byte("doctype html")) {
				err = problem("the file is a web page, not a map: the server may have been busy, so download the map again")
			}
		case xml.CharData:
			if len(open) == 2 && open[1] == "remark" {
				err = checkRemark(string(token))
			}
		}
		if err == nil {
			err = s.itemDone()
		}
		if err != nil {
			return err
		}
	}
}

// finishXML reads on to the end, where a packed file has its checksum.
func finishXML(decoder *xml.Decoder) error {
	for {
		token, err := decoder.RawToken()
		if _, junk := errors.AsType[*xml.SyntaxError](err); junk || err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		if _, more := token.(xml.StartElement); more {
			return problem("the file holds two maps, one after the other: merge them in a map editor, or give one")
		}
	}
}

func (s *sink) startXML(e *element, open []string, a attributes) error {
	name := open[len(open)-1]
	switch depth := len(open); {
	case depth == 1 && name != "osm":
		return errNotMap
	case depth == 2:
		*e = element{tags: e.tags[:0], refs: e.refs[:0], line: e.line[:0], members: e.members[:0]}
		switch name {
		case "bounds":
			s.sendBounds(Bounds{a.number("minlat"), a.number("minlon"), a.number("maxlat"), a.number("maxlon")})
		case "node", "way", "relation":
			e.kind, e.at = name, a.point()
			e.id, e.hasID = a.integer("id")
			e.deleted = a.get("action") == "delete" || a.get("visible") == "false"
		}
	case depth == 3 && name == "tag":
		e.tags = append(e.tags, Tag{a.get("k"), a.get("v")})
	case depth == 3 && name == "nd":
		if ref, ok := a.integer("ref"); ok {
			e.refs = append(e.refs, ref)
		}
		e.line = append(e.line, a.point())
	case depth == 3 && name == "member":
		ref, _ := a.integer("ref")
		e.members = append(e.members, member{kind: a.get("type"), id: ref, role: a.get("role")})
	case depth == 4 && name == "nd" && len(e.members) > 0:
		last := &e.members[len(e.members)-1]
		if last.line = append(last.line, a.point()); len(last.line) > maxParts {
			return errTooManyParts
		}
	}
	if e.parts() > 2*maxParts {
		return errTooManyParts
	}
	return nil
}

type attributes []xml.Attr

func (a attributes) get(name string) string {
	for _, attribute := range a {
		if attribute.Name.Local == name {
			return strings.TrimSpace(attribute.Value)
		}
	}
	return ""
}

func (a attributes) integer(name string) (int64, bool) {
	n, err := strconv.ParseInt(a.get(name), 10, 64)
	return n, err == nil
}

// number is NaN if the attribute is missing or unreadable.
func (a attributes) number(name string) float64 {
	text := a.get(name)
	if text == "" {
		return math.NaN()
	}
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil {
		return math.NaN()
	}
	return n
}

func (a attributes) point() point { return point{a.number("lat"), a.number("lon")} }
