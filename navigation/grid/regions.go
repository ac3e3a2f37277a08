package grid

import "math/bits"

// Regions are a grid's connected components, as they were when FindRegions
// was called. It keeps one number for each run of open cells in a tile's row.
type Regions struct {
	grid  *Grid
	first []int32 // by tile: its first run
	of    []int32 // by run: its region, which is the lowest run in it
}

func runStarts(row uint64) uint64 { return row &^ (row << 1) }

// runIn counts the runs of row that end before the one that holds bit x.
func runIn(row uint64, x int) int32 {
	return int32(bits.OnesCount64(runStarts(row)<<(tileMask-x))) - 1
}

// FindRegions labels the open cells by what can be reached from them. As no
// move cuts a corner, cells that share a side are all that it need join.
func (g *Grid) FindRegions() *Regions {
	r := &Regions{grid: g, first: make([]int32, len(g.tiles))}
	runs := int32(0)
	for number := range g.tiles {
		r.first[number] = runs
		for _, row := range &g.tiles[number] {
			runs += int32(bits.OnesCount64(runStarts(row)))
		}
	}
	r.of = make([]int32, runs)
	for run := range r.of {
		r.of[run] = int32(run)
	}
	for number, corner := range g.Tiles() {
		r.joinTile(number, corner)
	}
	for c, other := range g.AllLinks() {
		if g.Open(c) && g.Open(c.On(other)) {
			r.join(r.run(c), r.run(c.On(other)))
		}
	}
	for run, parent := range r.of {
		r.of[run] = r.of[parent]
	}
	return r
}

// joinTile joins each run to those north of it, and to the tile in the east.
func (r *Regions) joinTile(number int, corner Cell) {
	g := r.grid
	north := Cell{corner.X, corner.Z - 1, corner.Level}
	above, aboveRun := g.Row(north), r.rowRun(north)
	east := g.TileAt(Cell{corner.X + TileSize, corner.Z, corner.Level})
	run, eastRun := r.first[number], r.first[east]
	for z, row := range &g.tiles[number] {
		for shared := runStarts(row & above); shared != 0; shared &= shared - 1 {
			x := bits.TrailingZeros64(shared)
			r.join(run+runIn(row, x), aboveRun+runIn(above, x))
		}
		above, aboveRun = row, run
		run += int32(bits.OnesCount64(runStarts(row)))
		beside := g.tiles[east][z]
		if row>>tileMask&beside != 0 {
			r.join(run-1, eastRun)
		}
		eastRun += int32(bits.OnesCount64(runStarts(beside)))
	}
}

// rowRun is the first run of the tile's row that holds c.
func (r *Regions) rowRun(c Cell) int32 {
	number := r.grid.TileAt(c)
	run := r.first[number]
	for _, row := range r.grid.tiles[number][:c.Z&tileMask] {
		run += int32(bits.OnesCount64(runStarts(row)))
	}
	return run
}

func (r *Regions) run(c Cell) int32 {
	return r.rowRun(c) + runIn(r.grid.tiles[r.grid.TileAt(c)][c.Z&tileMask], int(c.X&tileMask))
}

func (r *Regions) root(run int32) int32 {
	for r.of[run] != run {
		r.of[run] = r.of[r.of[run]]
		run = r.of[run]
	}
	return run
}

func (r *Regions) join(a, b int32) {
	a, b = r.root(a), r.root(b)
	r.of[max(a, b)] = min(a, b)
}

// Connected reports whether both cells are open and a path joins them.
func (r *Regions) Connected(a, b Cell) bool {
	return r.grid.Open(a) && r.grid.Open(b) && r.of[r.run(a)] == r.of[r.run(b)]
}
