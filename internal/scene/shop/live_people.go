package shop

import (
	"pedal/behaviour/anim"
	"pedal/behaviour/shopper"
	"pedal/device/latest"
	"pedal/internal/webmap"
	"pedal/navigation/geom"
)

// mostMapped is the fullest shop, with room for companions, staff and some eighty cashiers.
const mostMapped = shopper.MaxShoppers + 100

// livePeople carries everyone's place from the frame thread to the live page's map.
type livePeople struct {
	next   mappedPeople // the frame thread's own
	latest latest.Value[mappedPeople]
}

// mappedPeople is an array, so that a copy shares nothing with the frame thread.
type mappedPeople struct {
	all   [mostMapped]mappedPerson
	count int
}

type mappedPerson struct {
	x, z  float32 // metres, as in the layout
	staff bool
}

// publish neither waits nor allocates.
func (l *livePeople) publish(people []anim.Actor) {
	next := &l.next
	next.count = 0
	for i := range people {
		if p := &people[i]; p.Present && next.count < mostMapped {
			next.all[next.count] = mappedPerson{float32(p.At.X), float32(p.At.Z), p.Outfit == anim.Uniform}
			next.count++
		}
	}
	l.latest.Offer(next)
}

func (l *livePeople) spots() (shoppers, staff []webmap.Spot) {
	now := l.latest.Get()
	for _, p := range now.all[:now.count] {
		spot := webmap.SpotOf(geom.V(float64(p.x), float64(p.z)))
		if p.staff {
			staff = append(staff, spot)
		} else {
			shoppers = append(shoppers, spot)
		}
	}
	return shoppers, staff
}
