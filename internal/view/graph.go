package view

import (
	"cmp"
	"time"

	"pedal/internal/profile"
	"pedal/internal/sim"
	"pedal/render"
)

// graph is the last two seconds or so of frames, for the monitor.
type graph struct {
	shown   bool
	bars    [180]render.Bar
	budget  time.Duration
	missed  int // in this session
	drawnAt float32
	texts   [4][96]byte
}

// Plot adds a frame to the graph. toggle shows or hides it.
func (v *View) Plot(f *profile.Frame, toggle bool) {
	g := &v.graph
	g.shown, g.budget, g.drawnAt, g.missed = g.shown != toggle, cmp.Or(f.Period, time.Second/sim.Rate), f.Resolution, g.missed+f.Missed
	share := func(d time.Duration) float32 { return float32(d) / float32(g.budget) }
	ours, newest := f.Of(profile.Ours), &g.bars[len(g.bars)-1]
	gpu := newest.Shares[2] // until another is known
	if f.GPU.Issued != 0 {
		gpu = share(f.GPU.Total())
	}
	copy(g.bars[:], g.bars[1:])
	*newest = render.Bar{Shares: [3]float32{share(ours), share(f.Busy() - ours), gpu}, Alert: f.Missed > 0}
}

// ClearGraph starts the graph afresh.
func (v *View) ClearGraph() { v.graph = graph{shown: v.graph.shown} }

func (g *graph) compose(into *render.Graph) {
	if !g.shown {
		return
	}
	budget := 1000 * g.budget.Seconds()
	into.Bars = g.bars[:]
	into.Caption = Line(g.texts[3][:0]).Tenths(budget).Add(" ms budget, ").Int(g.missed).Add(" missed, size ").Int(int(100*g.drawnAt + 0.5)).Add("%")
	for i, name := range [...]string{"Pedal", "Driver and runtime", "GPU"} {
		var worst float32
		for _, bar := range g.bars {
			worst = max(worst, bar.Shares[i])
		}
		into.Legends[i] = Line(g.texts[i][:0]).Add(name).Add(": up to ").Tenths(budget * float64(worst)).Add(" ms")
	}
}
