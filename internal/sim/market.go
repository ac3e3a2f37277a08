package sim

import (
	"pedal/behaviour/shopper"
	"pedal/navigation/geom"
	"pedal/world/market"
)

// Market is the supermarket.
type Market struct {
	Shop     *shopper.Shop
	snapshot Snapshot
	steps    int
}

// NewMarket makes the scene with no one in it. Input.Shop brings the shoppers.
func NewMarket(m *market.Market, options shopper.Options) *Market {
	scene := &Market{Shop: shopper.New(m, options)}
	show := scene.Shop.Show()
	scene.snapshot = Snapshot{Shop: show, People: show.People}
	return scene
}

func (m *Market) Step(in *Input) {
	m.Shop.Step(Step, &in.Shop)
	m.steps++
	m.snapshot.Time = float64(m.steps) / Rate
}

func (m *Market) Snapshot() *Snapshot { return &m.snapshot }

func (m *Market) Draw(pen geom.Pen, near geom.Box) { m.Shop.Draw(pen, near) }
