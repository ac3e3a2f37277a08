package route

import "pedal/navigation/geom"

// Network is the graph of ways that a route may take. The centre line of every
// edge is open on the grid.
type Network struct {
	Nodes     []geom.Vec
	Edges     []Edge
	Junctions []Junction
}

// NodeID and EdgeID index a Network's Nodes and Edges.
type (
	NodeID int32
	EdgeID int32
)

// EdgeKind is the part that an edge plays in the network.
type EdgeKind uint8

const (
	Street   EdgeKind = iota // a road, or one half of a divided road
	Path                     // a footpath, cycleway or track that goes its own way
	Beside                   // a pavement, cycle track or crossing that belongs to a street
	Driveway                 // a driveway, parking aisle or short stub: it makes no junction
	Across                   // a straight line over an open square
)

// Edge is one straight piece of a way. Edges meet only at nodes.
type Edge struct {
	From, To NodeID
	Kind     EdgeKind
	Level    geom.Level
	// Left and Right are the metres from this line to the outer edges of the
	// whole street, pavements and other carriageway included, facing To.
	Left, Right float64
	Way         int32 // the owner's number for the way that this is a piece of
	Limits      Limits
}

// Limits say who may not use an edge. With none, anyone may go either way.
type Limits uint8

const (
	NoWalking Limits = 1 << iota
	NoCycling        // though one who may walk can push a bicycle, except up Steps
	OneWay           // cyclists go only towards To
	Steps            // always with NoCycling
	Gate             // a locked or private one, which opens only for those who live behind it
)

// Junction is a place where a rider sees a real choice of ways. It is at most
// 30 m across, and no node is in two of them.
type Junction struct {
	At     geom.Pos
	Radius float64 // metres; holds all its nodes
	Nodes  []NodeID
	Exits  []float64 // the heading of each distinct way out; at least three
}

// Segment is the line of an edge.
func (n *Network) Segment(id EdgeID) geom.Segment {
	return geom.Segment{A: n.Nodes[n.Edges[id].From], B: n.Nodes[n.Edges[id].To]}
}

// closed reports whether a bicycle can be neither ridden nor pushed along e.
func (e Edge) closed() bool {
	return e.Limits&NoCycling != 0 && e.Limits&(NoWalking|Steps) != 0
}
