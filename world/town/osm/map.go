package osm

import (
	"cmp"
	"slices"
)

// Map is the content of a file. Each list is in order of id, and has no id twice.
type Map struct {
	Bounds    []Bounds // what the file says that it covers, if it says
	Nodes     []Node
	Ways      []Way
	Relations []Relation
	// StreetRelations, of type associatedStreet or street, join houses to the ways of their street.
	StreetRelations []Relation
	Unreadable      int // objects left out for want of an id or a position
}

// Bounds is a box in degrees. West is above East when it spans the antimeridian.
type Bounds struct{ South, West, North, East float64 }

// Node is a point, in degrees.
type Node struct {
	ID       int64
	Lat, Lon float64
	Tags     Tags
}

// Way is a line through nodes, some of which may be missing from the map.
type Way struct {
	ID    int64
	Nodes []int64
	Tags  Tags
}

func (w Way) interpolates() bool { return w.Tags.Has("addr:interpolation") }

// Relation is a multipolygon or a street: no other kind of relation is kept.
type Relation struct {
	ID      int64
	Members []Member
	Tags    Tags

	Nodes, Relations []int64 // a street's members that are not ways
}

func (r Relation) isStreet() bool { return r.Tags.Is("type", "associatedStreet", "street") }

func (r Relation) parts() int { return len(r.Tags) + len(r.Members) + len(r.Nodes) + len(r.Relations) }

// Member is a way that is part of a relation.
type Member struct {
	Way   int64
	Inner bool
}

// Tag is one key and its value.
type Tag struct{ Key, Value string }

// Tags are few enough that a list is quicker than a map.
type Tags []Tag

// Get is the value of key, or "".
func (t Tags) Get(key string) string {
	for _, tag := range t {
		if tag.Key == key {
			return tag.Value
		}
	}
	return ""
}

// Has reports whether key has a value other than "no".
func (t Tags) Has(key string) bool {
	value := t.Get(key)
	return value != "" && value != "no"
}

// Is reports whether key has one of the values.
func (t Tags) Is(key string, values ...string) bool { return slices.Contains(values, t.Get(key)) }

func (n Node) id() int64     { return n.ID }
func (w Way) id() int64      { return w.ID }
func (r Relation) id() int64 { return r.ID }

// detail decides between copies of an object: Overpass repeats them without tags.
func (n Node) detail() int     { return len(n.Tags) }
func (w Way) detail() int      { return len(w.Tags) }
func (r Relation) detail() int { return len(r.Tags) }

type object interface {
	id() int64
	detail() int
}

// Node finds a node by its id, or returns nil.
func (m *Map) Node(id int64) *Node { return byID(m.Nodes, id) }

// Way finds a way by its id, or returns nil.
func (m *Map) Way(id int64) *Way { return byID(m.Ways, id) }

func byID[T object](list []T, id int64) *T {
	i, found := slices.BinarySearchFunc(list, id, func(o T, id int64) int { return cmp.Compare(o.id(), id) })
	if !found {
		return nil
	}
	return &list[i]
}

// Sort puts a map that was made by hand into the order that Map promises.
func (m *Map) Sort() {
	m.Nodes, m.Ways, m.Relations = unique(m.Nodes), unique(m.Ways), unique(m.Relations)
	m.StreetRelations = unique(m.StreetRelations)
}

func unique[T object](list []T) []T {
	slices.SortStableFunc(list, func(a, b T) int {
		return cmp.Or(cmp.Compare(a.id(), b.id()), cmp.Compare(b.detail(), a.detail()))
	})
	return slices.CompactFunc(list, func(a, b T) bool { return a.id() == b.id() })
}
