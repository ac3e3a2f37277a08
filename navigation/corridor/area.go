package corridor

import (
	"fmt"

	"pedal/navigation/geom"
)

// Areas is how many kinds of area there can be.
const Areas = 8

// Area is a kind of ground, below Areas, such as carriageway or grass. All ground starts as 0.
type Area uint8

// Costs weigh a metre in each kind of area, for one query. 0 means 1.
type Costs [Areas]float64

func (c *Costs) of(lengths [Areas]float32) float64 {
	total := 0.0
	for area, length := range lengths {
		total += c[area] * float64(length)
	}
	return total
}

// Paint gives a kind of area to the corridors whose axis runs through polygon.
// Costs choose between corridors; they do not bend a path within one.
func (m *Map) Paint(polygon geom.Polygon, level geom.Level, area Area) error {
	if area >= Areas {
		return fmt.Errorf("there is no area %d: use 0 to %d", area, Areas-1)
	}
	if len(polygon) == 0 {
		return nil
	}
	box := geom.BoxOf()
	for _, p := range polygon[0] {
		box = box.With(m.toCells(p.On(level)).Vec)
	}
	for i := range m.corridors {
		c := &m.corridors[i]
		if !c.bounds.Overlaps(box) || m.triangles[m.nodes[c.from].triangle].level != level {
			continue
		}
		for _, gate := range m.gatesOf(c) {
			t := m.twin[gate].triangle()
			if at := m.centre(t); box.Contains(at) && polygon.Contains(m.toWorld(at.On(level)).Vec) {
				m.triangles[t].area = area
			}
		}
		c.lengths = m.measure(m.gatesOf(c))
	}
	return nil
}
