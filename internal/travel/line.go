package travel

import (
	"slices"

	"pedal/navigation/geom"
)

// sampleGap is in metres.
const sampleGap = 0.5

// line is points at even steps along some links. A route and a guided body smooth it alike, so that they agree.
type line struct {
	samples []sample
	dropped int     // samples that came before them
	metres  float64 // from the start to the last link's end
	carried float64 // metres from there to the next sample
}

// mark is the state of a line, to cut it back to.
type mark struct {
	samples         int // those that were dropped too
	metres, carried float64
}

type sample struct {
	geom.Pos
	aside float32
	link  linkID
}

func newLine(capacity int) line { return line{samples: make([]sample, 0, capacity)} }

func (l *line) clear() { *l = line{samples: l.samples[:0]} }

func (l *line) mark() mark { return mark{l.dropped + len(l.samples), l.metres, l.carried} }

func (l *line) cut(to mark) {
	l.samples, l.metres, l.carried = l.samples[:to.samples-l.dropped], to.metres, to.carried
}

func (l *line) dropBefore(sample int) {
	if count := sample - l.dropped; count > 0 {
		l.samples, l.dropped = slices.Delete(l.samples, 0, count), sample
	}
}

// extend adds a path, from some metres along its first link to some along its last.
func (l *line) extend(g *Graph, path []linkID, from, to float64) {
	for i, id := range path {
		end := float64(g.links[id].length)
		if i == len(path)-1 {
			end = min(to, end)
		}
		along := from + l.carried
		for ; along <= end; along += sampleGap {
			l.samples = append(l.samples, sample{g.point(position{id, along}), g.links[id].aside, id})
		}
		from, l.carried, l.metres = 0, along-end, l.metres+end-from
	}
}

// smooth is the point that a traveller passes at a sample: corners are rounded, and they keep to their side.
func (l *line) smooth(i, reach int) geom.Pos {
	last := len(l.samples) - 1
	near := min(reach, i, last-i) // the ends stay where they are
	var middle geom.Vec
	var aside, total float64
	for k := -near; k <= near; k++ {
		s, weight := &l.samples[i+k], float64(near+1-max(k, -k))
		middle, aside, total = middle.Add(s.Scale(weight)), aside+float64(s.aside)*weight, total+weight
	}
	middle = middle.Scale(1 / total)
	if aside != 0 {
		var forward geom.Vec
		var straight float64 // what forward's length would be on a straight
		for k := 1; k <= reach; k++ {
			after, before := min(i+k, last), max(i-k, 0)
			forward, straight = forward.Add(l.samples[after].Sub(l.samples[before].Vec)), straight+float64(after-before)*sampleGap
		}
		// In a bend this is less than a unit, which keeps the inside of a turn off the kerb.
		middle = middle.Add(forward.Left().Scale(aside / total / max(straight, sampleGap)))
	}
	return middle.On(l.samples[i].Level)
}

// onGround is a smoothed point, drawn back towards its link if it has strayed into a wall.
func (g *Graph) onGround(l *line, i int) geom.Pos {
	p, middle := l.smooth(i, g.gait().rounding), l.samples[i].Vec
	for try := 0; try < 4 && !g.Town.Grid.OpenAt(p); try++ {
		p.Vec = p.Lerp(middle, 0.5)
	}
	return p
}
