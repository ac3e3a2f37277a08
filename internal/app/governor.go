package app

import (
	"slices"
	"time"

	"pedal/internal/profile"
	"pedal/render"
)

// qualityLevels lead from the best picture to the cheapest. The least noticeable savings come first.
var qualityLevels = [...]struct {
	render.Quality
	cost float64 // a guess at the GPU's time, against the first
}{
	{render.Quality{Resolution: 1, Shadows: 1, Detail: 1}, 1},
	{render.Quality{Resolution: 1, Shadows: 0.6, Detail: 0.7}, 0.92},
	{render.Quality{Resolution: 0.9, Shadows: 0.6, Detail: 0.7}, 0.77},
	{render.Quality{Resolution: 0.8, Shadows: 0.25, Detail: 0.5}, 0.59},
	{render.Quality{Resolution: 0.7, Shadows: 0.25, Detail: 0.5}, 0.47},
	{render.Quality{Resolution: 0.6, Shadows: 0.25, Detail: 0.5}, 0.37},
	{render.Quality{Resolution: 0.5, Shadows: 0.25, Detail: 0.4}, 0.28},
}

const (
	// Shares of the frame's period. The compositor needs the GPU too, and the gap
	// between the two keeps the level from oscillating when a cost is guessed wrong.
	tooSlow     = 0.85
	comfortable = 0.72

	leastPatience = 5 * time.Second // with time to spare, before quality is raised
	mostPatience  = 320 * time.Second
	regretWithin  = time.Minute // if quality drops again this soon, the next wait is four times as long
)

// governor picks the best picture that the GPU can draw in time. It lowers quality
// at once, as far as it must, and raises it slowly.
type governor struct {
	level    int
	changed  time.Duration // when; earlier frames say nothing of this level
	climbed  bool          // that change was upwards
	patience time.Duration // beyond leastPatience

	loads [5]float64 // of the latest frames, as shares of the period
	seen  int
	spare time.Duration // for how long the level above would have been comfortable
}

func (g *governor) quality() render.Quality { return qualityLevels[g.level].Quality }

// follow takes in a frame that showed a scene.
func (g *governor) follow(f *profile.Frame) {
	if f.Period == 0 || f.GPU.Issued <= g.changed {
		return
	}
	g.loads[g.seen%len(g.loads)] = float64(f.GPU.Total()) / float64(f.Period)
	if g.seen++; g.seen < len(g.loads) {
		return
	}
	sorted := g.loads
	slices.Sort(sorted[:])
	load := sorted[len(sorted)/2] // a frame or two may be slow for reasons of their own
	at := func(level int) float64 { return load * qualityLevels[level].cost / qualityLevels[g.level].cost }

	switch lowest := len(qualityLevels) - 1; {
	case load > tooSlow && g.level < lowest:
		to := g.level + 1
		for to < lowest && at(to) > comfortable {
			to++
		}
		if g.climbed && f.Ended-g.changed < regretWithin {
			g.patience = min(4*(leastPatience+g.patience), mostPatience) - leastPatience
		}
		g.move(to, f.Ended)
	case g.level > 0 && at(g.level-1) < comfortable:
		if g.spare += f.Period; g.spare >= leastPatience+g.patience {
			g.move(g.level-1, f.Ended)
		}
	default:
		g.spare = 0
	}
}

func (g *governor) move(to int, now time.Duration) {
	*g = governor{level: to, changed: now, climbed: to < g.level, patience: g.patience}
}
