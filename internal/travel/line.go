package travel

import (
	"math"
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
	geom.Pos          // on its link
	passed   geom.Vec // that, moved aside
	aside    float32
	link     linkID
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
		along, aside := from+l.carried, g.links[id].aside
		offset := g.direction(id).Left().Scale(float64(aside))
		for ; along <= end; along += sampleGap {
			at := g.point(position{id, along})
			l.samples = append(l.samples, sample{at, at.Add(offset), aside, id})
		}
		from, l.carried, l.metres = 0, along-end, l.metres+end-from
	}
}

// smooth is the point that a traveller passes at a sample: they keep to their side, and corners are
// rounded over at least some samples each way.
func (l *line) smooth(i, rounding int) geom.Pos {
	// A line that keeps far to one side has a loop inside each bend, which takes more rounding to undo.
	const widening, taper, widest = 2.4, 0.5, 28
	last, reach := len(l.samples)-1, float64(rounding+1)
	for k := max(i-widest, 0); k <= min(i+widest, last); k++ {
		reach = max(reach, widening*math.Abs(float64(l.samples[k].aside))/sampleGap-taper*math.Abs(float64(k-i)))
	}
	reach = min(reach, float64(min(i, last-i)+1)) // the ends stay where they are
	sum, total := l.samples[i].passed.Scale(reach), reach
	for k := 1; float64(k) < reach; k++ {
		weight := reach - float64(k)
		sum, total = sum.Add(l.samples[i+k].passed.Add(l.samples[i-k].passed).Scale(weight)), total+2*weight
	}
	return sum.Scale(1 / total).On(l.samples[i].Level)
}

// onGround is a smoothed point, drawn back towards its link if it has strayed into a wall.
func (g *Graph) onGround(l *line, i int) geom.Pos {
	p, middle := l.smooth(i, g.gait().rounding), l.samples[i].Vec
	for try := 0; try < 4 && !g.Town.Grid.OpenAt(p); try++ {
		p.Vec = p.Lerp(middle, 0.5)
	}
	return p
}
