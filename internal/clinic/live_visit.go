package clinic

import (
	"context"

	"pedal/assets/phrases"
	"pedal/internal/record"
	"pedal/internal/record/report"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
	"pedal/world/market"
)

// Visit starts a visit to the supermarket, and returns once it is under way.
func (s *Station) Visit(ctx context.Context, o VisitOptions) error {
	return s.start(ctx, "a visit", func(ctx context.Context, store *record.Store, now *live) error {
		o.Remote = NewRemote()
		t, err := planTrip(store, o)
		if err != nil {
			return err
		}
		e, err := s.ready(false)
		if err != nil {
			return err
		}
		now.expect(e, LiveAbout{
			Patient: t.Patient, Title: report.VisitTitle(&t.visit), Phase: therapy.Shop, Rider: string(o.Script), Tills: len(t.market.Checkouts),
		})
		now.remote, now.chart = o.Remote, func() *Chart { return chartOfShop(t.market) }
		result, err := e.visit(ctx, store, t)
		s.locked(func() { now.visited = result })
		return err
	})
}

// chartOfShop draws a supermarket as if it were a town, its furniture being buildings.
func chartOfShop(m *market.Market) *Chart {
	floor := m.Floor
	c := &Chart{
		Name: m.Layout.Shop.Name, Box: chartLineOf(m.Grounds.Min, m.Grounds.Max), Lines: []chartShape{}, Streets: []chartStreet{}, Places: []chartPlace{},
		Areas: []chartShape{{Kind: "square", Lines: []chartLine{chartLineOf(floor.Min, geom.V(floor.Max.X, floor.Min.Z), floor.Max, geom.V(floor.Min.X, floor.Max.Z))}}},
	}
	for _, solid := range m.Solids {
		if solid.Stuff&market.Rules == 0 {
			c.Buildings = append(c.Buildings, chartShape{Lines: []chartLine{chartLineOf(solid.Ring()...)}})
		}
	}
	named := map[market.Department]bool{}
	for _, face := range m.Faces {
		if !named[face.Department] {
			named[face.Department] = true
			c.Places = append(c.Places, chartPlace{Name: string(face.Department), Kind: "department", At: chartLineOf(face.At)})
		}
	}
	return c
}

// ShopLine is something that the therapist may have said in a visit.
type ShopLine struct{ Name, English string }

// ShopLines lists them all. The name of each is an Order's.
func ShopLines() (lines []ShopLine, err error) {
	book, err := phrases.OpenShop("en")
	if err != nil {
		return nil, err
	}
	for _, name := range therapy.LineNames() {
		lines = append(lines, ShopLine{string(name), book.Say(name, "…")})
	}
	return lines, nil
}
