package buildings

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/internal/spatial"
	"pedal/navigation/geom"
)

// Dressing is what one patient's edits put on buildings. Its maps are keyed
// by index into the town's Buildings.
type Dressing struct {
	Pictures []image.Image // named by the Style of mesh.Picture
	Photos   map[int][]Photo
	Models   map[int]*Model
	Door     mesh.Colour // of the home's door; zero if it is not painted
}

// Photo is a picture pinned on a wall.
type Photo struct {
	Picture int      // into Pictures
	Aspect  float64  // its width over its height
	Facing  geom.Vec // the way that its wall faces; zero for the street side
	Stretch bool     // it covers the whole wall, whatever its proportions
}

// Model stands in a building's stead. It is scaled to fit the outline, with its +Z side to the street.
type Model struct {
	mesh.Mesh
	Turn float64 // radians to the left of that
}

const (
	photoOut    = 0.12 // metres
	photoBorder = 0.08
	photoGlow   = 170 // of 255
	smallestPin = 1.9 // metres
	tallestPin  = 9   // metres of wall that a photograph takes, so that a rider can see it all
)

func (s *site) pinPhotos() {
	for _, photo := range s.options.Dressing.Photos[s.index] {
		p := s.front()
		if photo.Facing != (geom.Vec{}) || p == nil {
			p = s.facing(photo.Facing)
		}
		low, high, depth := point{p.from, s.MinHeight}, point{p.to, s.eave - fasciaDepth}, photoOut
		// Where there is room it hangs over the ground floor, which keeps its door and its name.
		if upstairs := s.shopTop(); !photo.Stretch && high.y-upstairs > smallestPin {
			low.y = max(low.y, upstairs)
		} else {
			p.covered = true
		}
		if !photo.Stretch {
			room := min(high.y-low.y, tallestPin)
			height := min(0.88*room, 0.92*p.length()/photo.Aspect)
			middle := point{(p.from + p.to) / 2, low.y + min(room/2, 0.9+height/2)}
			low, high = point{middle.u - height*photo.Aspect/2, middle.y - height/2}, point{middle.u + height*photo.Aspect/2, middle.y + height/2}
			addSlab(s.shell, s.plain(paleInk, 1), p.wall, point{low.u - photoBorder, low.y - photoBorder}, point{high.u + photoBorder, high.y + photoBorder}, depth)
		}
		paint := mesh.Paint{Material: mesh.Picture, Style: uint16(photo.Picture), Colour: mesh.RGB(0xffffff), Shade: photoGlow, Layer: s.layer + 2}
		addPlate(s.shell, paint, p.wall, low, high, depth, mgl32.Vec2{1, 1})
	}
}

// facing is the span that shows the most wall in a direction.
func (s *site) facing(direction geom.Vec) (best *span) {
	most := math.Inf(-1)
	for _, w := range s.walls {
		for i := range w.spans {
			p := &w.spans[i]
			shown := p.length() * (w.out.Dot(direction) - 0.5)
			if p.open || p.hidden > 0 {
				shown = min(shown, 0)
			}
			if shown > most {
				best, most = p, shown
			}
		}
	}
	return best
}

func (s *site) placeModel(model *Model) {
	ahead := s.box.along.Left()
	if p := s.front(); p != nil {
		ahead = p.wall.out
	}
	right := ahead.Left()
	u0, u1 := extent(s.outline[0], right)
	v0, v1 := extent(s.outline[0], ahead)

	turn := mgl32.HomogRotate3DY(float32(model.Turn))
	plan, low, high := geom.BoxOf(), math.Inf(1), math.Inf(-1)
	for _, v := range model.Vertices {
		p := mgl32.TransformCoordinate(v.Position, turn)
		plan, low, high = plan.With(spatial.Flat(p)), min(low, float64(p[1])), max(high, float64(p[1]))
	}
	// A slender model must not grow to the clouds to fill its plot.
	scale := min((u1-u0)/plan.Size().X, (v1-v0)/plan.Size().Z, 3*s.Height/(high-low))
	// Its front stands on the line of the street wall.
	origin := right.Scale((u0+u1)/2 - scale*plan.Centre().X).Add(ahead.Scale(v1 - scale*plan.Max.Z))
	place := mgl32.Mat4FromCols(spatial.Lift(right.Scale(scale), 0).Vec4(0), up.Mul(float32(scale)).Vec4(0), spatial.Lift(ahead.Scale(scale), 0).Vec4(0),
		spatial.Lift(origin, s.MinHeight-scale*low).Vec4(1))
	s.shell.Append(&model.Mesh, place.Mul4(turn))
}
