package clinic

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"pedal/internal/sim"
	"pedal/internal/therapy"
	"pedal/internal/view"
	"pedal/world/market"
)

// BenchMarketOptions are what a benchmark of frames needs more in the supermarket.
type BenchMarketOptions struct {
	Layout   string      // left out, the built-in one, or a large one if the people do not fit in that
	Counters int         // open; below 0 for all
	Camera   view.Camera // left out, the eyes of a scripted patient
}

// BenchMarket times the frame loop of the supermarket, offscreen.
func BenchMarket(ctx context.Context, o BenchFrameOptions, shop BenchMarketOptions) (*FrameBench, error) {
	began, exposure := time.Now(), therapy.UsualExposure()
	exposure.Start, exposure.Items, exposure.Counters = therapy.Inside, sim.MostItems, shop.Counters
	if exposure.Crowd = 60; o.Crowds != nil {
		exposure.Crowd = o.Crowds.People
	}
	visit := VisitOptions{ShopOptions: ShopOptions{Layout: shop.Layout}, Exposure: &exposure, Camera: shop.Camera, Travel: sim.Smooth, Shot: o.Shot}
	if visit.Seed = o.Seed; shop.Camera == "" {
		visit.Script = sim.WithCart
	}
	t, err := draftTrip(visit)
	if err == nil && shop.Layout == "" && exposure.Crowd > t.market.Capacity() {
		t.market, err = largeMarket(o.Seed)
	}
	if err != nil {
		return nil, err
	} else if room := t.market.Capacity(); exposure.Crowd > room {
		return nil, fmt.Errorf("%d shoppers do not fit in this layout: ask for up to %d --people, or use a larger one", exposure.Crowd, room)
	}
	e, err := openEquipment(o.equipment())
	if err != nil {
		return nil, err
	}
	defer e.Close()
	t.traded = usualTrade
	staged, err := e.stageTrip(t)
	if err != nil {
		return nil, err
	}
	result := &FrameBench{
		Renderer: e.Info().Renderer,
		Route:    fmt.Sprintf("%d shoppers in %s, %s view", exposure.Crowd, t.market.Layout.Shop.Name, cmp.Or(shop.Camera, "patient's")),
	}
	return e.timeFrames(ctx, staged.direct(unlogged{}, func() {}), o, began, result)
}

func largeMarket(seed uint64) (*market.Market, error) {
	layout, err := market.Generate(market.Large, seed)
	if err != nil {
		return nil, err
	}
	return market.Build(layout)
}
