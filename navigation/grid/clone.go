package grid

// Clone is a copy that can be painted without changing g.
func (g *Grid) Clone() *Grid {
	c, _ := New(g.shape) // the shape was accepted once
	for number, corner := range g.Tiles() {
		copied := c.makeTile(corner)
		c.tiles[copied] = g.tiles[number]
	}
	for cell, level := range g.AllLinks() {
		c.Link(cell, level)
	}
	return c
}
