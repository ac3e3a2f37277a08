package search

import (
	"iter"
	"math/bits"

	"pedal/navigation/grid"
)

const (
	blockShift = 4
	blockSize  = 1 << blockShift
	blockMask  = blockSize - 1
	blockNodes = blockSize * blockSize

	blocksAcrossTile = grid.TileSize / blockSize
)

// nodeID is a block's number times blockNodes, plus a cell's place in it.
type nodeID uint32

const noNode = ^nodeID(0)

type node struct {
	cost   int64 // from the start
	parent nodeID
	slot   int32 // in the open list, or closed
}

const closed = -1

// block describes a square of cells that the query has entered.
type block struct {
	corner  grid.Cell
	loaded  bool                  // rows and linked are filled
	linked  bool                  // some cell in its rows of the tile has a link
	rows    [blockSize + 2]uint32 // open cells, with a border of one all round
	touched [blockNodes / 64]uint64
}

// nodeStore lends node arrays to the squares that a query enters, so its size
// follows the search and not the grid. Forgetting a query costs nothing: a
// directory entry counts only if its block points back at the same square.
type nodeStore struct {
	grid      *grid.Grid
	directory []uint32 // by tile and square within it: a block
	blocks    []block
	nodes     []node
	fixed     bool // it may not grow
	open      []openEntry
	stats     Stats
}

func newNodeStore(g *grid.Grid, maxNodes int) nodeStore {
	blocks := (maxNodes + blockNodes - 1) / blockNodes
	return nodeStore{
		grid:      g,
		directory: make([]uint32, g.TileCount()*blocksAcrossTile*blocksAcrossTile),
		blocks:    make([]block, 0, blocks),
		nodes:     make([]node, blocks*blockNodes),
		open:      make([]openEntry, 0, blocks*blockNodes),
		fixed:     maxNodes > 0,
	}
}

func (s *nodeStore) reset() { s.blocks, s.open, s.stats = s.blocks[:0], s.open[:0], Stats{} }

// id finds the node of an open cell. It is noNode if a fixed store is full.
func (s *nodeStore) id(c grid.Cell) nodeID {
	const within = blocksAcrossTile - 1
	corner := grid.Cell{X: c.X &^ blockMask, Z: c.Z &^ blockMask, Level: c.Level}
	number := &s.directory[(s.grid.TileAt(c)*blocksAcrossTile+int(c.Z>>blockShift&within))*blocksAcrossTile+int(c.X>>blockShift&within)]
	if int(*number) >= len(s.blocks) || s.blocks[*number].corner != corner {
		if len(s.blocks)*blockNodes == len(s.nodes) {
			if s.fixed {
				return noNode
			}
			s.nodes = append(s.nodes, make([]node, blockNodes)...)
		}
		*number = uint32(len(s.blocks))
		s.blocks = append(s.blocks, block{corner: corner})
	}
	return nodeID(*number)*blockNodes + nodeID(c.Z&blockMask<<blockShift|c.X&blockMask)
}

// neighbour is id for the cell one step from the node at c.
func (s *nodeStore) neighbour(id nodeID, c, next grid.Cell) nodeID {
	if ((c.X^next.X)|(c.Z^next.Z))>>blockShift != 0 {
		return s.id(next)
	}
	return id + nodeID((next.Z-c.Z)<<blockShift+next.X-c.X)
}

func (s *nodeStore) cell(id nodeID) grid.Cell {
	c := s.blocks[id/blockNodes].corner
	c.X += int32(id & blockMask)
	c.Z += int32(id >> blockShift & blockMask)
	return c
}

// touched reports whether this query has written the node.
func (s *nodeStore) touched(id nodeID) bool {
	return s.blocks[id/blockNodes].touched[id%blockNodes/64]>>(id%64)&1 != 0
}

// improves reports whether a node is new, or open and dearer than cost.
func (s *nodeStore) improves(id nodeID, cost int64) bool {
	return !s.touched(id) || cost < s.nodes[id].cost && s.nodes[id].slot != closed
}

// moves has a bit for each direction that is open from a node, and says
// whether it may have links.
func (s *nodeStore) moves(id nodeID) (directions uint8, linked bool) {
	b := &s.blocks[id/blockNodes]
	if !b.loaded {
		b.loaded = true
		for i := range b.rows {
			z := b.corner.Z + int32(i) - 1
			b.rows[i] = uint32(s.grid.Row(grid.Cell{X: b.corner.X - 1, Z: z, Level: b.corner.Level}))
			b.linked = b.linked || s.grid.LinkedRow(grid.Cell{X: b.corner.X, Z: z, Level: b.corner.Level}) != 0
		}
	}
	x, z := id&blockMask, id>>blockShift&blockMask
	return movesFrom[b.rows[z]>>x&7|b.rows[z+1]>>x&7<<3|b.rows[z+2]>>x&7<<6], b.linked
}

// Stats describes the last query.
func (s *nodeStore) Stats() Stats { return s.stats }

// Visited yields the nodes that the last query touched.
func (s *nodeStore) Visited() iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for number := range s.blocks {
			for i, word := range s.blocks[number].touched {
				for ; word != 0; word &= word - 1 {
					if !yield(s.cell(nodeID(number*blockNodes + i*64 + bits.TrailingZeros64(word)))) {
						return
					}
				}
			}
		}
	}
}
