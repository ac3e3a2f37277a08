package shopsim

import (
	"math"
	"testing"

	"pedal/behaviour/assist"
	"pedal/behaviour/shopper"
	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/navigation/geom"
	"pedal/world/market"
)

// stroll holds the trigger for four seconds, and then lets go for one.
func stroll(t *testing.T, floor *market.Market, from geom.Vec, heading float64, assistant *assist.Assistant) (end geom.Vec, leastRoom float64) {
	scene := NewMarket(floor, shopper.Options{})
	if err := scene.Admit(floor, VisitorOptions{Travel: HoldToWalk, Assistant: assistant}); err != nil {
		t.Fatal(err)
	}
	v, in := scene.visitor, Input{State: action.Rest()}
	v.seat, v.heading = from, heading
	if !v.body.Place(from, heading) {
		t.Fatalf("no room at %v", from)
	}
	leastRoom = math.Inf(1)
	for step := range 5 * sim.Rate {
		in.Hands[1].Trigger = 0
		if step < 4*sim.Rate {
			in.Hands[1].Trigger = 1
		}
		scene.Step(&in)
		for _, solid := range floor.Solids {
			if solid.Height > 0 {
				leastRoom = min(leastRoom, solid.Dist(v.At))
			}
		}
	}
	if player := scene.Snapshot().Player; player.Speed != 0 || math.Abs(geom.Wrap(player.Heading-heading)) > 1e-9 {
		t.Errorf("the button is let go and the view was never turned, and yet: %+v", player)
	}
	return v.At, leastRoom
}

func TestAWalkerIsKeptOffAShelfUnlessTheyMakeForIt(t *testing.T) {
	floor, err := market.Build(market.BuiltIn())
	if err != nil {
		t.Fatal(err)
	}
	model, err := assist.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	slot := market.SlotID(len(floor.Slots) / 2)
	from := floor.Before(slot, 0.9)
	facing := floor.Before(slot, 0).Sub(from).Heading()
	grazing := facing + 70*geom.Degree
	if _, room := stroll(t, floor, from, grazing, nil); room > shopper.BodyRadius+0.05 {
		t.Fatalf("with no assistance they keep %.2f m of room", room)
	}
	for _, adviser := range []assist.Adviser{assist.Geometric{}, model.Adviser()} {
		if end, room := stroll(t, floor, from, grazing, assist.New(adviser, 1)); room < assist.BodyRadius || end.Dist(from) < 2 {
			t.Errorf("%T: %.2f m of room, in %.1f m", adviser, room, end.Dist(from))
		}
		if end, _ := stroll(t, floor, from, facing, assist.New(adviser, 1)); end.Dist(floor.Before(slot, shopper.BodyRadius)) > 0.15 {
			t.Errorf("%T: they made for %v, and ended at %v", adviser, floor.Before(slot, 0), end)
		}
	}
}
