package figure

import "pedal/assets/mesh"

// Details is one figure at three levels of detail, the finest first.
type Details = [3]mesh.Skinned

// Cuts is how many shapes of figure there are.
const Cuts = int(groups) * cutsPerGroup

// Make generates the figure of one Looks.Cut.
func Make(cut int) *Details {
	var details Details
	for level := range details {
		m := modeller{cut: cutAt(cut), level: level}
		room := [...]int{9000, 2500, 800}[level] // vertices
		m.Vertices, m.Skins, m.Indices = make([]mesh.Vertex, 0, room), make([]mesh.Skin, 0, room), make([]uint32, 0, 5*room)
		m.body()
		m.head()
		details[level] = m.Skinned
	}
	return &details
}

// group is people who share cuts. Each female group follows its male one.
type group int

const (
	boys group = iota
	girls
	men
	women
	oldMen
	oldWomen
	maleStaff
	femaleStaff
	groups

	cutsPerGroup = 8
)

func groupOf(b Build, uniform bool) group {
	g := men
	switch {
	case uniform:
		g = maleStaff
	case b.Child():
		g = boys
	case b.Age >= 62:
		g = oldMen
	}
	if b.Female {
		g++
	}
	return g
}

// cut is the shape of a figure, without its colours.
type cut struct {
	female, child bool
	girth         float32
	hair          hairstyle
	top           top
	bottom        bottom
	extras        extras
}

// top is a garment for the upper body. garment.glsl knows these numbers.
type top uint8

const (
	tShirt top = iota
	jumper
	shirt
	jacket
	cardigan
	apron
)

type bottom uint8

const (
	trousers bottom = iota
	shorts
	skirt
	dress // a skirt in the colour of the top
	coat  // the same over trousers
)

type extras uint8

const (
	glasses extras = 1 << iota
	scarf
	flatCap
	sunHat
)

var cuts = [groups][cutsPerGroup]struct {
	hair   hairstyle
	top    top
	bottom bottom
	extras extras
}{
	boys: {
		{cropped, tShirt, shorts, 0}, {parted, jumper, trousers, 0}, {curly, tShirt, trousers, 0}, {fringed, jacket, trousers, 0},
		{fringed, tShirt, shorts, 0}, {parted, shirt, shorts, glasses}, {cropped, jumper, trousers, flatCap}, {curly, jumper, shorts, 0},
	},
	girls: {
		{ponytail, tShirt, skirt, 0}, {bob, tShirt, dress, 0}, {long, jumper, trousers, 0}, {curly, tShirt, shorts, 0},
		{bun, cardigan, skirt, 0}, {ponytail, jacket, trousers, glasses}, {bob, tShirt, dress, sunHat}, {long, cardigan, skirt, 0},
	},
	men: {
		{parted, jacket, trousers, 0}, {cropped, tShirt, trousers, 0}, {curly, jumper, trousers, 0}, {parted, shirt, trousers, glasses},
		{fringed, tShirt, shorts, 0}, {bald, shirt, trousers, 0}, {cropped, jacket, trousers, 0}, {fringed, jumper, trousers, scarf},
	},
	women: {
		{long, tShirt, dress, 0}, {bob, jacket, trousers, 0}, {ponytail, tShirt, trousers, 0}, {curly, jumper, skirt, 0},
		{bun, shirt, skirt, glasses}, {headscarf, jumper, coat, scarf}, {long, cardigan, trousers, 0}, {bob, jumper, trousers, glasses},
	},
	oldMen: {
		{bald, cardigan, trousers, glasses}, {cropped, jacket, trousers, flatCap}, {parted, jumper, trousers, 0}, {bald, shirt, trousers, 0},
		{parted, jacket, trousers, glasses}, {cropped, shirt, coat, flatCap | scarf}, {cropped, cardigan, trousers, sunHat}, {curly, jumper, trousers, glasses},
	},
	oldWomen: {
		{bun, cardigan, skirt, glasses}, {curly, jumper, skirt, 0}, {bob, jacket, trousers, 0}, {curly, shirt, coat, scarf | glasses},
		{bob, shirt, dress, sunHat}, {fringed, cardigan, trousers, glasses}, {bun, jumper, trousers, scarf}, {curly, cardigan, skirt, glasses},
	},
	maleStaff: {
		{parted, apron, trousers, 0}, {cropped, apron, trousers, 0}, {curly, apron, trousers, 0}, {fringed, apron, trousers, 0},
		{parted, apron, trousers, glasses}, {cropped, apron, trousers, glasses}, {bald, apron, trousers, 0}, {fringed, apron, trousers, glasses},
	},
	femaleStaff: {
		{ponytail, apron, trousers, 0}, {bun, apron, trousers, 0}, {curly, apron, trousers, 0}, {bob, apron, trousers, 0},
		{ponytail, apron, trousers, glasses}, {bun, apron, trousers, glasses}, {long, apron, trousers, 0}, {bob, apron, trousers, glasses},
	},
}

func cutAt(index int) cut {
	g, i := group(index/cutsPerGroup), index%cutsPerGroup
	c := cuts[g][i]
	girth := [cutsPerGroup]float32{0.15, 0.35, 0, 0.65, 0.1, 0.9, 0.25, 0.5}[i]
	if g <= girls {
		girth = 0.15 + girth/4
	}
	return cut{female: g%2 == 1, child: g <= girls, girth: girth, hair: c.hair, top: c.top, bottom: c.bottom, extras: c.extras}
}
