package render

import (
	"image"
	"image/color"
	"math"
	"testing"

	"pedal/assets/font"
	"pedal/assets/mesh"
)

var black = mesh.RGB(0)

// sign is black letters on a white board that faces south.
func (r rig) sign(text string, capital float32, centre vec) mesh.Part {
	board := wall(centre, 60*capital, unlit(white))
	r.Atlas().Layout(text, font.Style{Height: capital}).AppendTo(&board, centre, vec{1, 0, 0}, vec{0, 1, 0}, mesh.Paint{Colour: black, Layer: 1})
	return mesh.Part{Mesh: board}
}

// questPixel is the angle of a pixel in the middle of a Quest 2's 1832×1920 picture.
const questPixel = 0.0012

func TestASignIsLegibleFrom15Metres(t *testing.T) {
	r := newRig(t)
	// E has the finest detail of the capitals, as eye charts know. A street
	// sign's capitals are 0.24 m tall, or 0.2 m for a long name.
	list := r.list(vec{}, r.sign("E", 0.16, vec{0, 0, -15}))
	for step := range 8 {
		list.Seat = at(vec{0, float32(step) / 8 * 15 * questPixel, 0})
		shot := r.shoot(list, image.Pt(25, 25), level(12.5*questPixel))
		strokes := 0
		for y := 1; y < 24; y++ {
			here := shot.RGBAAt(12, y).G
			if here < 170 && shot.RGBAAt(12, y-1).G >= 170 {
				strokes++
			}
		}
		if strokes != 3 {
			t.Errorf("%d/8 of a pixel up, E has %d strokes", step, strokes)
		}
	}
}

func TestTextIsSharpCloseUpAndSteadyFarOff(t *testing.T) {
	r := newRig(t)
	shot := r.shoot(r.list(vec{}, r.sign("I", 1, vec{0, 0, -1})), image.Pt(400, 8), Eye{vec{}, level(0).Orientation, -0.2, 0.2, 0.004, -0.004, nil})
	if grey := count(shot, func(c color.RGBA) bool { return c.G > 30 && c.G < 240 }); middle(shot).G > 30 || grey > 2*2*8 {
		t.Errorf("a stem is %v, with %d blurred pixels", middle(shot), grey)
	}

	list := r.list(vec{}, r.sign("Mill Lane", 0.12, vec{0, 0, -40}))
	least, most := math.Inf(1), 0.0
	for step := range 8 {
		list.Seat = at(vec{1, 1, 0}.Mul(float32(step) / 8 * 40 * questPixel))
		shot, ink := r.shoot(list, image.Pt(32, 32), level(16*questPixel)), 0.0
		for i := 1; i < len(shot.Pix); i += 4 {
			ink += float64(shot.Pix[1]) - float64(shot.Pix[i])
		}
		least, most = min(least, ink), max(most, ink)
	}
	if !(least > 0) || most > 1.1*least {
		t.Errorf("as the eye moves, the ink varies from %v to %v", least, most)
	}
}

func TestLabelsShowThroughWallsAndCalm(t *testing.T) {
	r := newRig(t)
	list := r.list(vec{}, mesh.Part{Mesh: wall(vec{0, 0, -1}, 5, unlit(white))})
	const text = "Turn left at the bakery. Στρίψτε αριστερά. Tiếng Việt. 次の角を左に曲がってください。 انعطف يسارًا بعد 50 مترًا. פנה שמאלה. बाईं ओर मुड़िए. เลี้ยวซ้าย 왼쪽으로"
	r.Prepare(text)
	list.Labels = []Label{{Text: []byte(text), Transform: at(vec{0, 0, -2}), Height: 0.1, Width: 2.4, Ink: red, Panel: blue}}
	for _, list.Calm = range []float32{0, 1} {
		shot := r.shoot(list, image.Pt(500, 500), level(0.65))
		if ink, panel := count(shot, like(red)), count(shot, like(blue)); ink < 2000 || panel < 5*ink {
			t.Errorf("calm %v: %d pixels of ink and %d of panel", list.Calm, ink, panel)
		}
	}
}

func TestNotesShowOnlyInTheMirror(t *testing.T) {
	r := newRig(t)
	list := r.list(vec{0, 1.5, 0}, street(vec{})...)
	size := image.Pt(640, 360)
	bare := r.shoot(list, image.Pt(400, 420), headset()[0])
	clean, err := r.MirrorShot(list, size)
	r.must(err)
	notes := []Note{
		{Text: []byte("12.4 km/h"), Size: 2},
		{Text: []byte("To the Café · 320 m"), Corner: TopRight, Progress: 0.6},
		{Text: []byte("W  pedal\nA, D  steer"), Corner: BottomLeft},
		{Text: []byte("© OpenStreetMap contributors"), Corner: BottomRight, Size: 0.8},
		{Text: []byte("The bike is silent"), Corner: Centre, Alert: true, Size: 1.5},
	}
	for i, probe := range []image.Point{{20, 20}, {620, 20}, {20, 340}, {620, 342}, {320, 180}} {
		list.Notes = notes[i : i+1]
		shot, err := r.MirrorShot(list, size)
		r.must(err)
		if shot.At(probe.X, probe.Y) == clean.At(probe.X, probe.Y) || differing(clean, shot, 0, 0) > size.X*size.Y/16 {
			t.Errorf("%q is not in its corner", notes[i].Text)
		}
	}
	list.Notes = append(notes, Note{Text: []byte("3:07")})
	if differing(bare, r.shoot(list, bare.Rect.Max, headset()[0]), 0, 0) > 0 {
		t.Error("the notes show in the headset")
	}
	shot, err := r.MirrorShot(list, size)
	r.must(err)
	r.keep(shot)
}

func TestTheMirrorCentresStraightAheadAndKeepsShapes(t *testing.T) {
	r := newRig(t)
	list := r.list(vec{0.032, 0, 0}, mesh.Part{Mesh: wall(vec{0, 0, -1}, 0.2, unlit(red))})
	r.shoot(list, image.Pt(183, 192), headset()...)
	for _, size := range []image.Point{{160, 90}, {90, 160}} {
		shot, err := r.MirrorShot(list, size)
		r.must(err)
		var square image.Rectangle
		for i := range size.X * size.Y {
			if x, y := i%size.X, i/size.X; like(red)(shot.RGBAAt(x, y)) {
				square = square.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		if !size.Div(2).In(square) || math.Abs(float64(square.Dx()-square.Dy())) > 2 {
			t.Errorf("in %v a square lies at %v", size, square)
		}
	}
}
