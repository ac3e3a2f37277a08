package shop

import (
	"slices"
	"testing"

	"pedal/behaviour/anim"
	"pedal/internal/webmap"
	"pedal/navigation/geom"
)

func TestTheLiveMapGetsThosePresentWithNoAllocation(t *testing.T) {
	var mapped livePeople
	tooMany := slices.Repeat([]anim.Actor{{Present: true}}, mostMapped+1)
	if allocs := testing.AllocsPerRun(3, func() { mapped.publish(tooMany) }); allocs > 0 {
		t.Errorf("a frame made %g allocations", allocs)
	}
	mapped.publish([]anim.Actor{{At: geom.V(9, 9)}, {Present: true, At: geom.V(1.1, 2)}, {Present: true, At: geom.V(3, 4), Outfit: anim.Uniform}})
	if shoppers, staff := mapped.spots(); !slices.Equal(shoppers, []webmap.Spot{{1.1, 2}}) || !slices.Equal(staff, []webmap.Spot{{3, 4}}) {
		t.Errorf("shoppers are at %v, and staff at %v", shoppers, staff)
	}
}
