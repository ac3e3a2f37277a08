package render

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
)

// skinnedBox is tied to its second joint, and dyed by the palette's first entry.
// Its levels of detail are three, two and one copies of it.
func skinnedBox() (levels [3]mesh.Skinned) {
	for level := range levels {
		m := &levels[level]
		for range len(levels) - level {
			m.Box(mesh.Paint{Colour: white, Style: 1}, vec{-0.5, -0.5, -0.5}, vec{0.5, 0.5, 0.5})
		}
		for range m.Vertices {
			m.Skins = append(m.Skins, mesh.Skin{Joints: [4]uint8{0, 1}, Weights: [4]uint8{0, 255}})
		}
	}
	return levels
}

func TestFiguresFollowTheirOwnJointsAndPalettesInTwoCalls(t *testing.T) {
	r, size := newRig(t), image.Pt(64, 64)
	eye := Eye{Orientation: mgl32.QuatIdent(), Left: -0.785, Right: 0.785, Up: 0.785, Down: -0.785}
	list := &List{Hour: 12, Joints: []mgl32.Mat4{{}, mgl32.Translate3D(-1, 0, 0), {}, mgl32.Translate3D(1, 0, 0)}}
	r.shoot(list, size, eye)
	empty := r.Stats().DrawCalls

	bodies := [...]Body{r.AddBody(new(skinnedBox())), r.AddBody(new(skinnedBox()))}
	for i, colour := range []uint32{0xFF0000, 0x00FF00} {
		list.Figures = append(list.Figures, Figure{Body: bodies[i], Transform: mgl32.Translate3D(0, 0, -3), FirstJoint: int32(2 * i), Palette: mesh.Palette{mesh.RGB(colour)}})
	}
	for i := range 500 { // Half are out of sight, and the rest far off.
		list.Figures = append(list.Figures, Figure{Body: bodies[i/2%2], Transform: mgl32.Translate3D(0, 0, float32(200*(i%2)-100))})
	}
	shot := r.shoot(list, size, eye)
	if left, right := shot.RGBAAt(20, 32), shot.RGBAAt(44, 32); left.R < 100 || left.G > 50 || right.G < 100 || right.R > 50 {
		t.Errorf("got %v on the left and %v on the right", left, right)
	}
	if stats := r.Stats(); stats.DrawCalls != empty+2 || stats.Triangles-stats.ShadowTriangles != 12*(2*3+250) {
		t.Errorf("got %+v", stats)
	}
	for i := range list.Figures { // In a crush, few keep their detail.
		list.Figures[i].Transform = mgl32.Translate3D(0, 0, -2-float32(i)/100)
	}
	r.shoot(list, size, eye)
	if stats := r.Stats(); stats.Triangles-stats.ShadowTriangles > 12*(len(list.Figures)+3*mostFine+2*mostMiddling) {
		t.Errorf("in a crush, got %+v", stats)
	}
	if allocations := testing.AllocsPerRun(3, func() { r.gatherFigures(list) }); allocations > 0 {
		t.Errorf("%g allocations", allocations)
	}
}

func TestAFiguresLevelsFadeWithNoGapOrJump(t *testing.T) {
	r, levels := newRig(t), skinnedBox()
	for level := range levels { // Red, green and red again, by the palette.
		for i := range levels[level].Vertices {
			levels[level].Vertices[i].Style = uint16(1 + level%2)
		}
	}
	figure := Figure{Body: r.AddBody(&levels), Palette: mesh.Palette{mesh.RGB(0xFF0000), mesh.RGB(0x00FF00)}}
	list, last, changed := &List{Hour: 12, Joints: []mgl32.Mat4{{}, mgl32.Ident4()}}, 0.0, 0.0
	narrow := Eye{Orientation: mgl32.QuatIdent(), Left: -0.01, Right: 0.01, Up: 0.01, Down: -0.01}
	for distance := float32(4); distance < 24; distance *= 1.01 {
		figure.Transform = mgl32.Translate3D(0, 0, -distance)
		list.Figures = append(list.Figures[:0], figure)
		shot, green := r.shoot(list, image.Pt(8, 8), narrow), 0.0
		for i := 0; i < len(shot.Pix); i += 4 {
			red, here := math.Pow(float64(shot.Pix[i]), 2.2), math.Pow(float64(shot.Pix[i+1]), 2.2)
			green += here / (red + here) / 64
			if shot.Pix[i+2] > 70 {
				t.Fatalf("the sky shows through at %.2f m", distance)
			}
		}
		if math.Abs(green-last) > 0.1 {
			t.Errorf("at %.2f m the middle level's share jumps from %.2f to %.2f", distance, last, green)
		}
		last, changed = green, changed+math.Abs(green-last)
	}
	list.Figures[0].Faded = 1
	if shot := r.shoot(list, image.Pt(8, 8), narrow); shot.Pix[2] < 70 {
		t.Errorf("a figure that has faded away shows as %v", shot.Pix[:3])
	}
	if changed < 1.8 {
		t.Errorf("the middle level's share changed by only %.2f in all", changed)
	}
}
