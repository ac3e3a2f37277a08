package shopper

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/behaviour/anim"
	"pedal/internal/spatial"
	"pedal/internal/testenv"
	"pedal/navigation/geom"
	"pedal/world/market"
)

// offItem is the distance from a point to the box of an item.
func offItem(p, middle mgl32.Vec3, heading float64, product market.ProductID) float64 {
	size := market.Products[product]
	box := market.Rect{Frame: market.Frame{At: spatial.Flat(middle), Forward: geom.Forward(heading)}, Width: size.Width, Depth: size.Depth}
	return math.Hypot(box.Dist(spatial.Flat(p)), max(math.Abs(float64(p.Y()-middle.Y()))-size.Height/2, 0))
}

// The palms are those that are drawn, after blending and IK, and not the targets that the shop sets.
func TestPosedHandsMeetTheGoodsAndStayOnTheHandle(t *testing.T) {
	l := market.BuiltIn()
	for i := len(l.Shelves) - 3; i < len(l.Shelves); i++ {
		l.Shelves[i].Boards = []float64{0.15, 1.55} // the limits
	}
	d := newDay(t, build(t, l), Options{Seed: 2}, 14)
	troupe, worst := anim.NewTroupe(anim.Extras{}), map[string]float64{}
	palm := func(who Who, side int) mgl32.Vec3 {
		m, _ := troupe.Palm(int(who), side)
		return m.Col(3).Vec3()
	}
	note := func(what string, off float64) { worst[what] = max(worst[what], off) }
	wasIn, pushedFor := make([]Whereabouts, 300), make([]float64, len(d.people))
	d.afterStep = func() {
		troupe.Pose(d.show.People, anim.Frame{Elapsed: d.dt, InFull: true})
		for id, item := range d.show.Items[:len(wasIn)] {
			if was := wasIn[id]; was != item.Where && (item.Where == InHand || item.Where == Scanning) {
				p := &d.people[item.Owner]
				who, what := p.who, map[Whereabouts]string{InCart: "from the cart", InTray: "from the tray", OnBelt: "from the belt"}[was]
				if what == "" {
					what = fmt.Sprintf("from a board at %.2f m", d.market.Slots[d.goods[id].slot].Height)
				} else if was == OnBelt {
					who = d.tills[p.till].who
				}
				note(what, offItem(palm(who, anim.Right), item.At, float64(item.Heading), item.Product))
			}
			wasIn[id] = item.Where
		}
		for who, cart := range d.show.Carts {
			actor := &d.show.People[who]
			pushedFor[who] += d.dt
			if !actor.Present || actor.Activity != anim.Push {
				pushedFor[who] = 0
			}
			if pushedFor[who] > anim.RampTime+d.dt && math.Abs(cart.TurnRate) > 0.5 {
				bar := geom.Segment{A: cart.Point(-market.CartWidth/2, 0), B: cart.Point(market.CartWidth/2, 0)}
				for side := range actor.Hands {
					p := palm(Who(who), side)
					note("the handle, in a turn", math.Hypot(bar.Dist(spatial.Flat(p)), float64(p.Y())-market.HandleHeight))
				}
			}
		}
	}
	d.run(float64(testenv.Runs(240, 1800)))
	for _, what := range slices.Sorted(maps.Keys(worst)) {
		t.Logf("%s: %.1f cm", what, 100*worst[what])
		if worst[what] > 0.02 {
			t.Error("that is over 2 cm")
		}
	}
	for _, what := range []string{"from a board at 0.15 m", "from a board at 0.84 m", "from a board at 1.55 m", "from the cart", "from the belt", "from the tray", "the handle, in a turn"} {
		if _, seen := worst[what]; !seen {
			t.Errorf("no hand was seen %s", what)
		}
	}
}

func TestNoOneJumps(t *testing.T) {
	d := newDay(t, builtIn(), Options{Seed: 2}, 14)
	d.Cues = 0
	people, carts := slices.Clone(d.show.People), slices.Clone(d.show.Carts)
	d.afterStep = func() {
		for who, cart := range d.show.Carts {
			now, before := d.show.People[who], people[who]
			if now.Present != before.Present && max(now.Faded, before.Faded) < 0.9 || cart.Present && now.Faded > 0 {
				t.Fatalf("at %.1f s, %d comes or goes with no fade, or is faded while %s", d.now, who, d.Doing(Who(who)))
			}
			if now.Present && before.Present && now.Seed == before.Seed &&
				(now.At.Dist(before.At) > 2.5*d.dt || math.Abs(geom.Wrap(now.Heading-before.Heading)) > 4*d.dt ||
					cart.Present && carts[who].Present && cart.At.Dist(carts[who].At) > 2.5*d.dt) {
				t.Fatalf("at %.1f s, %d jumps while %s", d.now, who, d.Doing(Who(who)))
			}
		}
		copy(people, d.show.People)
		copy(carts, d.show.Carts)
	}
	d.run(300)
	if d.counts[Exited] == 0 {
		t.Error("no one made a whole visit")
	}
}
