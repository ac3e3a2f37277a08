package market

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
)

const (
	slotWidth  = 0.5  // metres, roughly
	maxFacings = 8    // the bits of a byte
	facingGap  = 0.01 // metres between units
	setBack    = 0.03 // metres from a board's edge to its goods

	// Headroom is the least height between boards, and from the top one to the top of its shelf.
	Headroom = 0.3
	// endDepth is how deep the boards of a stocked left or right side are.
	endDepth = 0.3
)

// Unit is a shelf as it is built.
type Unit struct {
	Rect
	Kind   ShelfKind
	Height float64
	Boards []float64
}

// Face is a stocked side of a shelf. Its frame is the middle of its front edge, and faces the aisle.
type Face struct {
	Frame
	Length     float64 // of the part that holds goods
	Depth      float64 // of its boards
	Unit       int
	Side       Side
	Department Department
	First, End SlotID // its slots
}

// SlotID indexes Market.Slots.
type SlotID int32

// Slot is a stretch of one board, with a row of one product along its front.
type Slot struct {
	Face    int32
	Product ProductID
	Facings uint8   // units side by side when it is full, 1 to 8
	Right   float64 // from the middle of the face to its own
	Width   float64
	Height  float64 // of the board
}

// Place is the middle of one unit of a slot.
func (m *Market) Place(id SlotID, facing int) mgl32.Vec3 {
	s := &m.Slots[id]
	p := &Products[s.Product]
	at := m.Faces[s.Face].Point(s.Right+s.Width*((float64(facing)+0.5)/float64(s.Facings)-0.5), -setBack-p.Depth/2)
	return spatial.Lift(at, s.Height+p.Height/2)
}

// Before is the point on the floor so far out from the middle of a slot.
func (m *Market) Before(id SlotID, out float64) geom.Vec {
	s := &m.Slots[id]
	return m.Faces[s.Face].Point(s.Right, out)
}

func (m *Market) addShelves() {
	for i, s := range m.Layout.Shelves {
		u := Unit{Rect: Rect{Frame{s.At, s.Facing.Forward()}, s.Size.X, s.Size.Z}, Kind: s.Kind, Boards: s.Boards}
		if len(u.Boards) == 0 {
			u.Boards = s.Kind.boards()
		}
		u.Height = u.Boards[len(u.Boards)-1]
		if s.Kind != Table && s.Kind != Freezer {
			u.Height += Headroom + 0.05
		}
		m.Units = append(m.Units, u)
		m.Solids = append(m.Solids, Solid{u.Rect, Furniture, u.Height, object{"shelf", i, s.Label}})
		for side, goods := range s.Goods {
			if goods != "" {
				face := u.face(Side(side), s.Goods)
				face.Unit, face.Side, face.Department = i, Side(side), goods
				m.Faces = append(m.Faces, face)
			}
		}
	}
}

// face lays out one side. Stocked ends take their depth from the front and back.
func (u Unit) face(side Side, goods [4]Department) Face {
	var taken [4]float64
	for s, d := range goods {
		if d != "" {
			taken[s] = endDepth
		}
	}
	switch side {
	case Left:
		return Face{Frame: Frame{u.Point(-u.Width/2, 0), u.Forward.Left()}, Length: u.Depth, Depth: endDepth}
	case Right:
		return Face{Frame: Frame{u.Point(u.Width/2, 0), u.Forward.Left().Scale(-1)}, Length: u.Depth, Depth: endDepth}
	}
	shift := (taken[Left] - taken[Right]) / 2
	f := Face{Frame: u.Moved(shift, u.Depth/2), Length: u.Width - taken[Left] - taken[Right], Depth: u.Depth}
	if side == Back {
		f.Frame = Frame{u.Point(shift, -u.Depth/2), u.Forward.Scale(-1)}
	}
	if goods[Front] != "" && goods[Back] != "" {
		f.Depth /= 2
	}
	return f
}

// fillShelves deals each face its department's products in turn. A shelf's goods depend on its
// own place alone, so that moving one leaves the others as the patient knows them.
func (m *Market) fillShelves() {
	const sameAgain = 0.3 // chance that a product takes the next slot too
	var random *rand.Rand
	var deck []ProductID
	for i := range m.Faces {
		f := &m.Faces[i]
		if unit := m.Units[f.Unit]; i == 0 || m.Faces[i-1].Unit != f.Unit {
			random, deck = rand.New(rand.NewPCG(uint64(unit.At.X*10+0.5), uint64(unit.At.Z*10+0.5))), nil
		}
		columns := max(int(f.Length/slotWidth+0.5), 1)
		width := f.Length / float64(columns)
		f.First = SlotID(len(m.Slots))
		for _, height := range m.Units[f.Unit].Boards {
			var id ProductID
			for column := range columns {
				if len(deck) == 0 || Products[deck[0]].Department != f.Department {
					deck = productsOf(f.Department)
					random.Shuffle(len(deck), func(a, b int) { deck[a], deck[b] = deck[b], deck[a] })
				}
				if column == 0 || random.Float64() > sameAgain {
					id, deck = deck[0], deck[1:]
				}
				facings := min(max(int(width/(Products[id].Width+facingGap)), 1), maxFacings)
				m.Slots = append(m.Slots, Slot{int32(i), id, uint8(facings), (float64(column)+0.5)*width - f.Length/2, width, height})
			}
		}
		f.End = SlotID(len(m.Slots))
	}
}
