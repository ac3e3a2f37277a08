package bench

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"pedal/internal/equipment"
	"pedal/internal/scene/shop"
	"pedal/internal/scene/shop/exposure"
	"pedal/internal/scene/shop/layouts"
	"pedal/internal/scene/shop/shopsim"
	"pedal/internal/scene/shop/shopview"
	"pedal/internal/session"
	"pedal/world/market"
)

// ShopFrameOptions are what a benchmark of frames needs more in the supermarket.
type ShopFrameOptions struct {
	Layout   string          // left out, the built-in one, or a large one if the people do not fit in that
	Counters int             // open; below 0 for all
	Camera   shopview.Camera // left out, the eyes of a scripted patient
}

// ShopFrames times the frame loop of the supermarket, offscreen.
func ShopFrames(ctx context.Context, o FrameOptions, in ShopFrameOptions) (*FrameResult, error) {
	began, visit := time.Now(), exposure.UsualExposure()
	visit.Start, visit.Items, visit.Counters, visit.Crowd = exposure.Inside, shopsim.MostItems, in.Counters, 60
	if o.Crowds != nil {
		visit.Crowd = o.Crowds.People
	}
	m, err := layouts.OpenMarket(in.Layout)
	if err == nil && in.Layout == "" && visit.Crowd > m.Capacity() {
		m, err = largeMarket(o.Seed)
	}
	if err != nil {
		return nil, err
	} else if visit.Crowd > m.Capacity() {
		return nil, fmt.Errorf("%d shoppers do not fit in this layout: ask for up to %d --people, or use a larger one", visit.Crowd, m.Capacity())
	}
	request := shop.Options{Options: session.Options{Seed: o.Seed, Seconds: forEver, Shot: o.Shot}, Market: m, Exposure: &visit, Camera: in.Camera, Travel: shopsim.Smooth}
	if in.Camera == "" {
		request.Simulated = string(shopsim.WithCart)
	}
	e, err := equipment.Open(ctx, o.equipment())
	if err != nil {
		return nil, err
	}
	defer e.Close()
	s, err := build(ctx, e, request)
	if err != nil {
		return nil, err
	}
	route := fmt.Sprintf("%d shoppers in %s, %s view", visit.Crowd, m.Layout.Shop.Name, cmp.Or(in.Camera, "patient's"))
	return timeFrames(ctx, e, s.Frames, o, began, &FrameResult{Renderer: e.Info().Renderer, Route: route})
}

// forEver, in seconds, lets a benchmark end its own session.
const forEver = 1e9

func largeMarket(seed uint64) (*market.Market, error) {
	layout, err := market.Generate(market.Large, seed)
	if err != nil {
		return nil, err
	}
	return market.Build(layout)
}
