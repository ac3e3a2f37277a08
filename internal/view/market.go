package view

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/behaviour/anim"
	"pedal/behaviour/shopper"
	"pedal/internal/sim"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
	"pedal/render"
	"pedal/world/market"
	"pedal/world/market/scenery"
)

// MarketOptions say what the supermarket looks like.
type MarketOptions struct {
	Market *market.Market
	scenery.Printer
	Title  string // for the operator
	Camera Camera // left out, the patient's own eyes

	Speeches []sim.Speech   // all that may be said
	Vignette float64        // how far walking dims the edges of the view in a headset
	Board    *therapy.Board // may be nil, and may be set later
	Replay   bool           // the operator's keys turn nothing
}

// Market is the stage of the supermarket.
type Market struct {
	MarketOptions
	meshes  []*mesh.Mesh // until they are uploaded
	kit     *shopKit
	shelves []slotRank // as Market.Slots
	eye     geom.Vec
	lines   []string // that the operator may have said
	onlooker
	shopWords
}

// shopKit is the supermarket's models.
type shopKit struct {
	cart                                   [2]render.Model // far, near
	wheel, bag, basket, spill, block, bulb render.Model
	hands                                  [2]render.Model
	products                               [][2]render.Model // far, near
}

const (
	nearGoods = 4.0 // metres within which packets bear their names
	nearCarts = 8.0
	// itemSight is the metres within which goods that have left their shelves are drawn.
	itemSight = 22

	mostRanks, mostCopies = 8192, 32768
)

// NewMarket prepares a stage and lists its scenery. It may run on any goroutine.
func NewMarket(o MarketOptions) (*Market, Source) {
	s := &Market{MarketOptions: o, shelves: slotRanks(o.Market), meshes: []*mesh.Mesh{
		scenery.Cart(false), scenery.Cart(true), scenery.Wheel(), scenery.Bag(shopper.BagHeight), scenery.Basket(sim.BasketWidth, sim.BasketDepth),
		scenery.Spill(), scenery.Block(), scenery.Bulb(), scenery.Hand(-1), scenery.Hand(1),
	}}
	for i := range market.Products {
		s.meshes = append(s.meshes, o.Product(&market.Products[i], false), o.Product(&market.Products[i], true))
	}
	s.shopWords = newShopWords(o.Book, o.Speeches, o.Atlas.Prepare)
	for _, name := range lineNames {
		s.lines = append(s.lines, o.Book.Say(name, "…"))
	}
	o.Atlas.Prepare(append([]string{o.Title}, s.lines...)...)
	return s, Source{Tiles: []Tile{{o.Market.Floor.Centre(), func() mesh.Tile { return scenery.Build(o.Market, o.Printer) }}}}
}

// upload finds the kit, whose packets are printed in the stage's language. Models
// last as long as the renderer, so each language is uploaded once.
func (s *Market) upload(v *View) {
	meshes, renderer := s.meshes, v.people.renderer
	if s.kit, s.meshes = v.shops[s.Book.Language], nil; s.kit != nil {
		return
	}
	next := func() render.Model {
		model := renderer.AddModel(meshes[0])
		meshes = meshes[1:]
		return model
	}
	s.kit = &shopKit{
		cart: [2]render.Model{next(), next()}, wheel: next(), bag: next(), basket: next(),
		spill: next(), block: next(), bulb: next(), hands: [2]render.Model{next(), next()},
	}
	for len(meshes) > 0 {
		s.kit.products = append(s.kit.products, [2]render.Model{next(), next()})
	}
	if v.shops == nil {
		v.shops = map[string]*shopKit{}
		v.list.Ranks, v.list.Instances = make([]render.Rank, 0, mostRanks), slices.Grow(v.list.Instances, mostRanks)
		renderer.Reserve(mostCopies)
	}
	v.shops[s.Book.Language] = s.kit
}

func (s *Market) compose(v *View, m *Moment) {
	if s.kit == nil {
		s.upload(v)
	}
	show := m.After.Shop
	v.list.Indoors, v.list.Seat = true, s.seat(m)
	s.eye = geom.V(float64(v.list.Seat[12]), float64(v.list.Seat[14]))
	v.composePeople(m)
	s.composeShelves(v, show.Stock)
	s.composeCarts(v, m)
	s.composeItems(v, m)
	s.composeFittings(v, show)
	if m.After.Visitor != nil {
		s.composeVisitor(v, m)
	}
	s.composeMonitor(v, m)
}

// put places a model in the world.
func (v *View) put(model render.Model, transform mgl32.Mat4, tint mesh.Colour) {
	v.list.Instances = append(v.list.Instances, render.Instance{Model: model, Transform: transform, Tint: tint})
}

// detail picks the near or the far of two models.
func (s *Market) detail(models [2]render.Model, at geom.Vec, near float64) render.Model {
	if s.within(at, near) {
		return models[1]
	}
	return models[0]
}

func (s *Market) within(at geom.Vec, metres float64) bool {
	return at.Sub(s.eye).LenSq() < metres*metres
}

// cartAt is where a cart is at this moment, in step with whoever pushes it.
func (m *Moment) cartAt(cart *shopper.Cart) mgl32.Mat4 {
	behind := m.behind()
	// So small a turn needs no trigonometry.
	forward := cart.Forward.Sub(cart.Forward.Left().Scale(cart.TurnRate * behind))
	return scenery.Transform(market.Frame{At: cart.At.Sub(cart.Velocity.Scale(behind)), Forward: forward})
}

func (s *Market) composeCarts(v *View, m *Moment) {
	show := m.After.Shop
	for who := range show.Carts {
		cart, bag := &show.Carts[who], &show.Bags[who]
		if cart.Present {
			s.composeCart(v, m.cartAt(cart), cart.At, cart.Castors-cart.Forward.Heading())
		}
		if !bag.Present {
			continue
		}
		at, lag := bag.At, cart.Velocity
		if palm, posed := v.people.Palm(who, anim.Right); bag.Carried && posed {
			at, lag = palm.Col(3).Vec3().Sub(mgl32.Vec3{0, shopper.BagHeight, 0}), geom.Vec{}
		}
		v.put(s.kit.bag, placed(at.Sub(lift(lag.Scale(m.behind()), 0)), bag.Heading), mesh.Colour{R: 255, G: 255, B: 255, A: uint8(255 * (1 - m.After.People[who].Faded))})
	}
	const nested = 6 // the last of them is wholly under the hood
	for i, row := range s.Market.Rows {
		for n := range nested {
			if ahead := show.Rows[i] + float64(n)*market.NestStep; ahead < market.RowDepth-market.CartLength {
				// Each rides up a little on the one before, so that no two faces share a plane.
				s.composeCart(v, scenery.Transform(row.Moved(0, ahead)).Mul4(move(0, 0.003*ahead/market.NestStep, 0)), row.At, 0)
			}
		}
	}
}

func (s *Market) composeCart(v *View, transform mgl32.Mat4, at geom.Vec, swivel float64) {
	v.put(s.detail(s.kit.cart, at, nearCarts), transform, mesh.Colour{})
	if s.within(at, nearCarts) {
		for _, castor := range scenery.Castors {
			v.put(s.kit.wheel, transform.Mul4(placed(castor, swivel)), mesh.Colour{})
		}
	}
}

func (s *Market) composeItems(v *View, m *Moment) {
	show := m.After.Shop
	for id := range show.Items {
		item := &show.Items[id]
		if item.Where == shopper.Nowhere || item.Where == shopper.InBag {
			continue
		}
		at := geom.V(float64(item.At[0]), float64(item.At[2]))
		if item.Where == shopper.InCart {
			at = show.Carts[item.Owner].At
		}
		if !s.within(at, itemSight) {
			continue
		}
		transform := placed(item.At, float64(item.Heading))
		if item.Tilt != 0 {
			transform = transform.Mul4(pitch(float64(item.Tilt)))
		}
		switch {
		case item.Where == shopper.InCart:
			transform = m.cartAt(&show.Carts[item.Owner]).Mul4(transform)
		case carried(item):
			transform = inHand(v, m).Mul4(transform)
		}
		v.put(s.detail(s.kit.products[item.Product], at, nearGoods), transform, mesh.Colour{})
	}
}

func placed(at mgl32.Vec3, heading float64) mgl32.Mat4 {
	transform := yaw(heading)
	transform[12], transform[13], transform[14] = at[0], at[1], at[2]
	return transform
}

func lift(p geom.Vec, height float64) mgl32.Vec3 {
	return mgl32.Vec3{float32(p.X), float32(height), float32(p.Z)}
}
