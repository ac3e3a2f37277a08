package anim_test

import (
	"testing"

	"pedal/behaviour/anim"
	"pedal/behaviour/shopper"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/scene/ride/ridesim/audit"
	"pedal/internal/scene/shop/shopsim"
	"pedal/internal/sim"
	"pedal/navigation/route"
	"pedal/world/market"
	"pedal/world/town/builtin"
	"pedal/world/town/importer"
)

// watch draws some of a scene's people, and returns the worst that it saw.
func watch(t *testing.T, seconds int, step func() []anim.Actor) (slide, miss float32, grabs int) {
	const most = 16
	var watches []*anim.Watch
	for range seconds * sim.Rate {
		for slot, actor := range step() {
			if slot == len(watches) && slot < most {
				watches = append(watches, anim.NewWatch(t))
			}
			if slot < len(watches) {
				watches[slot].See(actor)
			}
		}
	}
	for _, w := range watches {
		slide, miss, grabs = max(slide, w.Slide()), max(miss, w.Miss), grabs+w.Grabs
	}
	t.Logf("the worst slide is %.1f mm; of %d grabs, the worst miss is %.1f mm", 1000*slide, grabs, 1000*miss)
	return slide, miss, grabs
}

func TestShoppersHandsMeetTheirItemsAndTheirCarts(t *testing.T) {
	floor, err := market.Build(market.BuiltIn())
	if err != nil {
		t.Fatal(err)
	}
	scene, input := shopsim.NewMarket(floor, shopper.Options{Seed: 1}), shopsim.Input{Shop: shopper.Orders{Dials: shopper.Usual(12)}}
	slide, miss, grabs := watch(t, 200, func() []anim.Actor {
		scene.Step(&input)
		return scene.Snapshot().People
	})
	if slide > 0.02 || miss > 0.02 || grabs < 30 {
		t.Fail()
	}
}

func TestPedestriansFeetStayPlanted(t *testing.T) {
	town, err := importer.Build(t.Context(), builtin.Map(), importer.Options{})
	if err != nil {
		t.Fatal(err)
	}
	scenario, err := audit.NewScenario(town, route.Cyclist, ridesim.DefaultCrowds(), 1)
	if err != nil {
		t.Fatal(err)
	}
	slide, _, _ := watch(t, 90, func() []anim.Actor {
		scenario.Scene.Step(scenario.Next())
		return scenario.Scene.Snapshot().People
	})
	if slide == 0 || slide > 0.02 {
		t.Fail()
	}
}
