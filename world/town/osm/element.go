package osm

import (
	"math"
	"strings"
)

// element is an object as XML and JSON both give it.
type element struct {
	kind    string // "node", "way" or "relation"
	id      int64
	hasID   bool
	deleted bool
	at      point // of a node
	tags    Tags
	refs    []int64 // a way's nodes
	line    []point // their positions, which only Overpass's "out geom" gives
	members []member
}

type point struct{ Lat, Lon float64 }

var nowhere = point{math.NaN(), math.NaN()}

type member struct {
	kind string // as an element's
	id   int64
	role string
	line []point
}

func (r *Relation) add(m member) {
	switch m.kind {
	case "node":
		r.Nodes = append(r.Nodes, m.id)
	case "way":
		r.Members = append(r.Members, Member{m.id, m.role == "inner"})
	case "relation":
		r.Relations = append(r.Relations, m.id)
	}
}

func (e *element) parts() int { return len(e.tags) + len(e.refs) + len(e.line) + len(e.members) }

func (s *sink) send(e *element) {
	switch {
	case e.deleted:
	case !e.hasID:
		s.into.Unreadable++
	case e.kind == "node":
		s.sendNode(Node{e.id, e.at.Lat, e.at.Lon, e.tags})
	case e.kind == "way":
		s.sendLine(Way{e.id, e.refs, e.tags}, e.line)
	case e.kind == "relation":
		relation := Relation{ID: e.id, Tags: e.tags}
		for _, m := range e.members {
			relation.add(m)
			if len(m.line) > 0 {
				s.sendLine(Way{ID: m.id}, m.line)
			}
		}
		s.sendRelation(relation)
	}
}

// sendLine sends a way, after those of its nodes whose positions came with it.
func (s *sink) sendLine(w Way, line []point) {
	named := len(w.Nodes) > 0
	for i, p := range line {
		switch known := onEarth(p.Lat, p.Lon); {
		case !named && known:
			w.Nodes = append(w.Nodes, s.sendPoint(p.Lat, p.Lon))
		case !named:
			w.Nodes = append(w.Nodes, 0) // no node has this id
		case known && i < len(w.Nodes):
			s.sendNode(Node{ID: w.Nodes[i], Lat: p.Lat, Lon: p.Lon})
		}
	}
	s.sendWay(w)
}

// checkRemark refuses an answer that Overpass gave up on, which looks whole.
func checkRemark(remark string) error {
	if strings.Contains(remark, "runtime error") {
		return problem("the map server stopped before the end of this file: download it again, or a smaller area")
	}
	return nil
}
