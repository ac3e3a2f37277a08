package market

import (
	_ "embed"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"pedal/navigation/geom"
)

//go:embed builtin.layout
var builtIn []byte

// BuiltIn is the layout that comes with Pedal.
func BuiltIn() *Layout {
	l, err := Parse(builtIn)
	if err != nil {
		panic(err) // a test reads the same bytes
	}
	return l
}

// Size is how large a generated shop is.
type Size string

const (
	Small  Size = "small"  // comfortable with 60 shoppers
	Medium Size = "medium" // with 100
	Large  Size = "large"  // with 300
)

// Generate makes a layout that Build accepts. The same size and seed give the same one.
func Generate(size Size, seed uint64) (*Layout, error) {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 0x5409))}
	switch size {
	case Small:
		g.banks, g.perBank, g.aisles, g.blocks = 1, 5+g.IntN(2), 7+g.IntN(2), 1
	case Medium:
		g.banks, g.perBank, g.aisles, g.blocks = 1, 7+g.IntN(2), 9+g.IntN(2), 2
	case Large:
		g.banks, g.perBank, g.aisles, g.blocks = 4, 6, 21+g.IntN(2), 3
	default:
		return nil, fmt.Errorf("%q is not a size of shop: use small, medium or large", size)
	}
	g.plan()
	g.front()
	g.wallShelves()
	g.floorShelves()
	return Parse(g.Text())
}

const (
	lobbyDepth = 4.4 // from the desks to the front wall
	rackDepth  = 0.6
	unitDepth  = 1.0
)

// generator lays a shop out from north to south: blocks of aisles, a wide way
// across, queues, counters, the lobby, and the doors.
type generator struct {
	Layout
	*rand.Rand
	banks, perBank int // of counters; each bank has its own entrance and exit
	aisles, blocks int

	aisle, across, block float64 // widths of aisles and of the ways across them; a block's length
	singleLine           bool
	salesEnd             float64 // z at which the last block ends
	deck                 []Department
}

// between is in steps of 20 cm, so that halves are round numbers too.
func (g *generator) between(low, high float64) float64 {
	return math.Round((low+g.Float64()*(high-low))*5) / 5
}

func (g *generator) plan() {
	names := []string{"Corner Market", "Greenway Foods", "Daily Basket", "Orchard Stores", "Hillside Market", "Fresh Fare"}
	g.aisle, g.across, g.block = g.between(2.6, 3.1), g.between(3.6, 4.2), g.between(7, 9)
	if g.blocks == 1 {
		g.block += 2
	}
	g.singleLine = g.banks == 1 && g.IntN(3) == 0
	g.salesEnd = rackDepth + float64(g.blocks)*(g.across+g.block)
	queues := g.between(4, 4.6) + 3*Spacing
	if g.singleLine {
		queues += 1
	}
	width := 2*rackDepth + float64(g.aisles)*(g.aisle+unitDepth) - unitDepth
	g.Shop = Shop{Label{Name: names[g.IntN(len(names))]}, geom.V(width, g.salesEnd+queues+CounterLength+lobbyDepth), 100}
}

// front builds each bank of counters, with a bay beside it that holds the entrance.
func (g *generator) front() {
	size := g.Shop.Size
	module, bank := size.X/float64(g.banks), float64(g.perBank)*CounterWidth
	bay, deskEnd := module-bank, size.Z-lobbyDepth
	way := float64(1 - 2*g.IntN(2)) // from a bay to its bank: 1 is east
	for b := range g.banks {
		// x measures from the bay's far side.
		x := func(along float64) float64 { return (float64(b)+0.5)*module + way*(along-module/2) }
		rail := func(x0, z0, x1, z1 float64) {
			g.Walls = append(g.Walls, Wall{From: geom.V(x0, z0), To: geom.V(x1, z1), Rail: true})
		}
		const opening = 2.4
		entrance, exit := max(bay-3.2, bay/2), bay+bank/2
		g.Doors = append(g.Doors,
			Door{g.numbered("Entrance", b), geom.V(x(entrance), size.Z), opening, false},
			Door{g.numbered("Exit", b), geom.V(x(exit), size.Z), opening, true})
		g.Gates = append(g.Gates, Gate{At: geom.V(x(entrance), deskEnd), Width: opening, Facing: North})
		deposit := func(door float64, rows int, use DepositUse) Deposit {
			at := geom.V(x(door+opening/2+0.5+float64(rows)*RowWidth/2), size.Z+WallThickness+RowDepth/2)
			return Deposit{At: at, Rows: rows, Use: use}
		}
		g.Deposits = append(g.Deposits, deposit(entrance, 4, TakeOnly), deposit(exit, g.perBank-1, ReturnOnly))
		rail(x(0), deskEnd, x(entrance-opening/2), deskEnd)
		rail(x(entrance+opening/2), deskEnd, x(bay), deskEnd)
		west := min(x(bay), x(module))
		if west > 1 {
			rail(west, deskEnd-CounterLength, west, deskEnd)
		}
		g.counters(west, deskEnd, x(module-3), x(bay+3))
		g.produce(x, bay, deskEnd)
	}
}

func (g *generator) numbered(name string, bank int) Label {
	if g.banks > 1 {
		name = fmt.Sprint(name, " ", bank+1)
	}
	return Label{Name: name}
}

func (g *generator) counters(west, deskEnd, lineTail, lineHead float64) {
	counter := Counter{Facing: South, Places: 3}
	if g.singleLine {
		counter.Places, counter.Queue = 1, "Single line"
		z := deskEnd - CounterLength - Spacing - 3.6
		g.Queues = append(g.Queues, Queue{Label{Name: counter.Queue}, geom.V(lineHead, z), geom.V(lineTail, z)})
	}
	for i := range g.perBank {
		counter.Name = fmt.Sprint("Till ", len(g.Counters)+1)
		counter.At = geom.V(west+(float64(i)+0.5)*CounterWidth, deskEnd-CounterLength/2)
		g.Counters = append(g.Counters, counter)
	}
}

// produce stands tables in the part of a bay that the way in leaves free.
func (g *generator) produce(x func(float64) float64, bay, deskEnd float64) {
	const side = 1.6
	for along := rackDepth + 2.8 + side/2; along+side/2 < bay-4.4; along += side + 2.8 {
		for z := deskEnd - 2.8 - side/2; z-side/2 > g.salesEnd+3.4; z -= side + 2.8 {
			goods := []Department{"fruit", "vegetables"}[g.IntN(2)]
			g.shelf(Table, geom.V(x(along), z), geom.V(side, side), North, [4]Department{goods, goods, goods, goods})
		}
	}
}

func (g *generator) shelf(kind ShelfKind, at, size geom.Vec, facing Bearing, goods [4]Department) {
	name := fmt.Sprintf("%s%s %d", strings.ToUpper(string(goods[Front][:1])), goods[Front][1:], len(g.Shelves)+1)
	g.Shelves = append(g.Shelves, Shelf{Label: Label{Name: name}, Kind: kind, At: at, Size: size, Facing: facing, Goods: goods})
}

// wallShelves line the back wall with cold goods, and the side walls with fresh ones.
func (g *generator) wallShelves() {
	line := func(from, to geom.Vec, facing Bearing, kind ShelfKind, goods ...Department) {
		pieces := max(math.Round(from.Dist(to)/6), 2)
		first := g.IntN(len(goods))
		for i := range int(pieces) {
			at, size := from.Lerp(to, (float64(i)+0.5)/pieces), geom.V(from.Dist(to)/pieces, rackDepth)
			g.shelf(kind, at, size, facing, [4]Department{goods[(first+i)%len(goods)]})
		}
	}
	const half, corner = rackDepth / 2, rackDepth + 1.4
	width := g.Shop.Size.X
	sides := [2][]Department{{"fruit", "vegetables"}, {"bakery", "drinks"}}
	swap := g.IntN(2)
	line(geom.V(corner, half), geom.V(width-corner, half), South, Chiller, "dairy", "meat")
	line(geom.V(half, corner), geom.V(half, g.salesEnd), East, Rack, sides[swap]...)
	line(geom.V(width-half, corner), geom.V(width-half, g.salesEnd), West, Rack, sides[1-swap]...)
}

// floorShelves fill each block with runs of shelving, one of freezers, and now and then islands or a turned group.
func (g *generator) floorShelves() {
	for b := range g.blocks {
		z := rackDepth + g.across + float64(b)*(g.across+g.block) + g.block/2
		freezers, islands, turned := g.IntN(g.aisles-1), g.IntN(2*g.aisles), g.IntN(g.aisles)
		for run := 0; run < g.aisles-1; run++ {
			at := geom.V(rackDepth+float64(run+1)*(g.aisle+unitDepth)-unitDepth/2, z)
			if run == turned && run+2 < g.aisles-1 && (freezers < run || freezers > run+2) {
				g.crosswise(at.Add(geom.V(g.aisle+unitDepth, 0)))
				run += 2
				continue
			}
			switch goods := [4]Department{g.deal(), g.deal()}; run {
			case freezers:
				g.shelf(Freezer, at, geom.V(g.block, unitDepth), East, [4]Department{"frozen", "frozen"})
			case islands:
				length := (g.block - 3) / 2
				goods[Left], goods[Right] = "snacks", "drinks"
				for _, end := range []float64{-1, 1} {
					g.shelf(Stand, at.Add(geom.V(0, end*(g.block-length)/2)), geom.V(length, unitDepth), East, goods)
				}
			default:
				if g.IntN(2) == 0 {
					goods[Left], goods[Right] = goods[Front], "snacks"
				}
				g.shelf(Gondola, at, geom.V(g.block, unitDepth), East, goods)
			}
		}
	}
}

// crosswise fills the place of three runs with ones that lie the other way.
func (g *generator) crosswise(middle geom.Vec) {
	pitch := g.aisle + unitDepth
	gaps := math.Floor((g.block - unitDepth) / pitch)
	for i := range int(gaps) + 1 {
		at := middle.Add(geom.V(0, (float64(i)/gaps-0.5)*(g.block-unitDepth)))
		g.shelf(Gondola, at, geom.V(2*pitch+unitDepth, unitDepth), South, [4]Department{g.deal(), g.deal()})
	}
}

// deal gives the dry departments in turn, shuffled, so that every shop has them all.
func (g *generator) deal() Department {
	if len(g.deck) == 0 {
		g.deck = []Department{"tins", "pasta", "breakfast", "drinks", "snacks", "household"}
		g.Shuffle(len(g.deck), func(i, j int) { g.deck[i], g.deck[j] = g.deck[j], g.deck[i] })
	}
	next := g.deck[0]
	g.deck = g.deck[1:]
	return next
}
