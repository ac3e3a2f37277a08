package clinic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"pedal/device/action"
	"pedal/internal/app"
	"pedal/internal/display"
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
	After    float64     // seconds of shopping before the first frame, in which carts and queues fill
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
	t, err := planTrip(nil, visit)
	if err == nil && shop.Layout == "" && exposure.Crowd > t.market.Capacity() {
		t.market, err = largeMarket(o.Seed)
	}
	if err != nil {
		return nil, err
	} else if room := t.market.Capacity(); exposure.Crowd > room {
		return nil, fmt.Errorf("%d shoppers do not fit in this layout: ask for up to %d --people, or use a larger one", exposure.Crowd, room)
	}
	e, err := openEquipment(EquipmentOptions{Display: display.Offscreen, Eye: o.Eye, Notify: func(string) {}})
	if err != nil {
		return nil, err
	}
	defer e.Close()
	staged, err := e.stageTrip(t)
	if err != nil {
		return nil, err
	}
	session, skipping := staged.direct(unlogged{}, func() {}), time.Now()
	if fastForward(ctx, session, shop.After); session.Director.Standing().Done {
		return nil, errors.New("the scripted patient had left before the first frame: give a smaller --after, or a --camera")
	}
	result := &FrameBench{
		Renderer: e.Info().Renderer,
		Route:    fmt.Sprintf("%d shoppers in %s, %s view", exposure.Crowd, t.market.Layout.Shop.Name, cmp.Or(shop.Camera, "patient's")),
	}
	return e.timeFrames(ctx, session, o, began.Add(time.Since(skipping)), result)
}

func largeMarket(seed uint64) (*market.Market, error) {
	layout, err := market.Generate(market.Large, seed)
	if err != nil {
		return nil, err
	}
	return market.Build(layout)
}

// fastForward steps a session that has yet to be run, unseen.
func fastForward(ctx context.Context, s app.Session, seconds float64) {
	var input sim.Input
	for now := s.Scene.Snapshot(); now.Time < seconds && !s.Director.Standing().Done && ctx.Err() == nil; {
		if input = (sim.Input{State: action.Rest()}); s.Simulate != nil {
			s.Simulate(now, &input.State)
		}
		s.Director.Direct(&input, now)
		s.Scene.Step(&input)
		s.Director.Observe(&input, now)
	}
}
