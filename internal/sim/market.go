package sim

import (
	"pedal/behaviour/shopper"
	"pedal/navigation/geom"
	"pedal/world/market"
)

// Market is the supermarket.
type Market struct {
	Shop     *shopper.Shop
	visitor  *visitor // nil with no patient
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

// Trade runs the shop before the scene's time begins, so that carts and queues
// have filled. It returns what the shoppers did.
func (m *Market) Trade(dials shopper.Dials, seconds float64) (events []shopper.Event) {
	orders := shopper.Orders{Dials: dials, Cues: shopper.Fill}
	for range int(seconds / shopper.MaxStep) {
		m.Shop.Step(shopper.MaxStep, &orders)
		events, orders.Cues = append(events, m.snapshot.Shop.Events...), 0
	}
	return events
}

func (m *Market) Step(in *Input) {
	if m.visitor != nil {
		m.visitor.act(in)
	}
	// A held shop stands still, but for what must happen behind the fade.
	if m.snapshot.Still = in.Hold && in.Shop.Cues == 0; !m.snapshot.Still {
		m.Shop.Step(Step, &in.Shop)
	}
	if v := m.visitor; v != nil {
		v.notice(in, !m.snapshot.Still)
		m.snapshot.Player, m.snapshot.Buzz = v.player(), v.buzz
	}
	m.steps++
	m.snapshot.Time = float64(m.steps) / Rate
}

func (m *Market) Snapshot() *Snapshot { return &m.snapshot }

func (m *Market) Draw(pen geom.Pen, near geom.Box) { m.Shop.Draw(pen, near) }
