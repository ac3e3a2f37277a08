package search

import (
	"pedal/navigation/geom"
	"pedal/navigation/grid"
)

// jumper is JPS+: A* that goes diagonally first, and so need stop only where a
// wall ends or a link begins. How far that is, it reads from a table.
type jumper struct {
	nodeStore
	terrain terrain
	table   jumpTable
	goal    grid.Cell
	points  []grid.Cell // from the goal back
	path    Path
}

func newJumper(g *grid.Grid) *jumper {
	return &jumper{nodeStore: newNodeStore(g, 0), terrain: newTerrain(g), table: newJumpTable(g)}
}

func (j *jumper) Find(start, goal geom.Pos) (Path, error) {
	j.reset()
	from, to, err := j.terrain.ends(start, goal)
	if err != nil {
		return Path{}, err
	}
	j.goal = to
	id := j.id(from)
	j.offer(id, id, 0, 0)
	for id = j.take(); j.cell(id) != to; id = j.take() {
		j.expand(id)
	}
	for j.points = j.points[:0]; j.nodes[id].parent != id; id = j.nodes[id].parent {
		j.points = append(j.points, j.cell(id))
	}
	j.path.begin(from)
	for i := len(j.points) - 1; i >= 0; i-- {
		j.path.extend(j.points[i], true)
	}
	return j.path, nil
}

func (j *jumper) expand(id nodeID) {
	c := j.cell(id)
	switch d := towards(j.cell(j.nodes[id].parent), c); {
	case d == nowhere:
		for d := range nowhere {
			j.jump(id, c, d)
		}
	case d.diagonal():
		j.jump(id, c, d.turned(-1))
		j.jump(id, c, d.turned(1))
		j.jump(id, c, d)
	default:
		j.jump(id, c, d)
		for side := -1; side <= 1; side += 2 {
			if forced(j.grid, c, d, 2*side) {
				j.jump(id, c, d.turned(side))
				j.jump(id, c, d.turned(2*side))
			}
		}
	}
	for _, level := range j.grid.Links(c) {
		if j.grid.Open(c.On(level)) {
			j.reach(id, c.On(level), 0)
		}
	}
}

// jump offers the next jump point, or the cell before it that is in line with the goal.
func (j *jumper) jump(id nodeID, c grid.Cell, d direction) {
	length, stops := j.table.follow(c, d)
	if c.Level == j.goal.Level && towards(c, j.goal) == d {
		inLine, straight := steps(c, j.goal)
		if !d.diagonal() {
			inLine = straight
		}
		if inLine <= length {
			length, stops = inLine, true
		}
	}
	if stops {
		j.reach(id, d.from(c, length), int64(length)*stepCost[d&1])
	}
}

func (j *jumper) reach(from nodeID, c grid.Cell, step int64) {
	if next, cost := j.id(c), j.nodes[from].cost+step; j.improves(next, cost) {
		j.offer(next, from, cost, octile(c, j.goal))
	}
}
