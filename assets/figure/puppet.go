package figure

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/gltf"
	"pedal/assets/mesh"
	"pedal/assets/photo"
)

// Limits on a rigged model. Characters made for games are far inside them.
const (
	maxBones     = 256
	MaxNodes     = 2048
	maxTriangles = 300_000
	maxTextures  = 32
)

// Puppet is a rigged glTF model as one mesh on its own skeleton, which need not be
// a human's. Its textures are baked into its vertices' colours.
type Puppet struct {
	Model *gltf.Model
	Mesh  mesh.Skinned // its joints are Bones
	Bones []Bone
}

// Bone is a node that moves some of a Puppet's mesh.
type Bone struct {
	Node   int
	Unbind mgl32.Mat4 // the mesh's space to the node's
}

// ErrNoSkin is the error for a model that cannot bend.
var ErrNoSkin = errors.New("it has no skin, so no bones move its mesh; rig it, and export it with its armature and skinning")

// NewPuppet gathers all that a model shows.
func NewPuppet(model *gltf.Model) (*Puppet, error) {
	if err := checkNodes(model); err != nil {
		return nil, err
	}
	g := gatherer{Puppet: Puppet{Model: model}, placings: model.Placings(), textures: map[int]image.Image{}, bones: map[Bone]uint8{}}
	skinned := false
	for _, i := range shownNodes(model) {
		node := model.Nodes[i]
		if node.Mesh == gltf.None {
			continue
		}
		for _, p := range model.Meshes[node.Mesh].Primitives {
			skin := gltf.Skin{Joints: []int{i}, InverseBind: []mgl32.Mat4{mgl32.Ident4()}}
			if node.Skin != gltf.None && p.Joints != nil && len(p.Indices) > 0 {
				skin, skinned = model.Skins[node.Skin], true
			} else {
				p.Joints = nil
			}
			if err := g.add(p, skin); err != nil {
				return nil, err
			}
		}
	}
	if !skinned {
		return nil, ErrNoSkin
	}
	if low, high := Bounds(g.Mesh.Vertices); !(high.Sub(low).Len() > 1e-6 && high.Sub(low).Len() < 1e9) {
		return nil, errors.New("it shows nothing of any size; apply its scale, and export it again")
	}
	return &g.Puppet, nil
}

func checkNodes(model *gltf.Model) error {
	if len(model.Nodes) > MaxNodes {
		return fmt.Errorf("it has more than the limit of %d nodes; export the character alone", MaxNodes)
	}
	return nil
}

// shownNodes lists the scene's nodes, parents first.
func shownNodes(model *gltf.Model) []int {
	shown := make([]bool, len(model.Nodes))
	return slices.DeleteFunc(model.Order(), func(i int) bool {
		parent := model.Nodes[i].Parent
		shown[i] = slices.Contains(model.Roots, i) || parent != gltf.None && shown[parent]
		return !shown[i]
	})
}

// Bounds is the box about some vertices.
func Bounds(vertices []mesh.Vertex) (low, high mgl32.Vec3) {
	for i, v := range vertices {
		if i == 0 {
			low, high = v.Position, v.Position
		}
		for k, x := range v.Position {
			low[k], high[k] = min(low[k], x), max(high[k], x)
		}
	}
	return low, high
}

type gatherer struct {
	Puppet
	placings []mgl32.Mat4
	textures map[int]image.Image
	bones    map[Bone]uint8
}

// add appends a primitive, moved to about where it shows, so that the mesh's
// bounds are true whatever units and axes it was bound in.
func (g *gatherer) add(p gltf.Primitive, skin gltf.Skin) error {
	if (len(g.Mesh.Indices)+len(p.Indices))/3 > maxTriangles {
		return fmt.Errorf("it has more than the limit of %d triangles; export it with fewer", maxTriangles)
	}
	place := g.placings[skin.Joints[0]].Mul4(skin.InverseBind[0])
	unplace, ok := inverse(place)
	if !ok {
		return nil // Its scale is 0, which is how models hide a part.
	}
	material := gltf.Material{Colour: mgl32.Vec4{0.6, 0.6, 0.6, 1}, Image: gltf.None}
	if p.Material != gltf.None {
		material = g.Model.Materials[p.Material]
	}
	texture, err := g.texture(material.Image)
	if err != nil {
		return err
	}
	normals, turn, first := normalsOf(p), unplace.Mat3().Transpose(), uint32(len(g.Mesh.Vertices))
	for i, position := range p.Positions {
		joints, weights := [4]uint16{}, mgl32.Vec4{1}
		if p.Joints != nil {
			joints, weights = p.Joints[i], p.Weights[i]
		}
		var s mesh.Skin
		for k, joint := range joints {
			if s.Weights[k] = uint8(255*weights[k] + 0.5); s.Weights[k] == 0 {
				continue
			}
			if s.Joints[k], err = g.bone(Bone{skin.Joints[joint], skin.InverseBind[joint].Mul4(unplace)}); err != nil {
				return err
			}
		}
		g.Mesh.Skins = append(g.Mesh.Skins, s)
		g.Mesh.Vertices = append(g.Mesh.Vertices, mesh.Vertex{
			Position: mgl32.TransformCoordinate(position, place), Normal: packNormal(turn.Mul3x1(normals[i])), Colour: colourOf(p, i, material, texture),
		})
	}
	from := len(g.Mesh.Indices)
	for _, index := range p.Indices {
		g.Mesh.Indices = append(g.Mesh.Indices, first+index)
	}
	if place.Det() < 0 {
		slices.Reverse(g.Mesh.Indices[from:])
	}
	return nil
}

// inverse is of a placing at any scale; mgl32 takes a small one for none.
func inverse(m mgl32.Mat4) (_ mgl32.Mat4, ok bool) {
	size := m.Col(0).Len()
	if !(size > 1e-12 && size < 1e12) {
		return m, false
	}
	shrink := mgl32.Scale3D(1/size, 1/size, 1/size)
	m = m.Mul4(shrink)
	return shrink.Mul4(m.Inv()), mgl32.Abs(m.Det()) > 1e-9
}

func (g *gatherer) bone(b Bone) (uint8, error) {
	index, known := g.bones[b]
	if !known {
		if len(g.Bones) == maxBones {
			return 0, fmt.Errorf("its mesh is bound to more than the limit of %d bones; join its meshes, or export only the deforming bones", maxBones)
		}
		index = uint8(len(g.Bones))
		g.bones[b], g.Bones = index, append(g.Bones, b)
	}
	return index, nil
}

func (g *gatherer) texture(index int) (image.Image, error) {
	if index == gltf.None || g.textures[index] != nil {
		return g.textures[index], nil
	}
	if len(g.textures) == maxTextures {
		return nil, fmt.Errorf("it has more than the limit of %d textures; bake them into fewer", maxTextures)
	}
	texture, err := photo.Decode(g.Model.Images[index].Data)
	if err != nil {
		return nil, fmt.Errorf("its texture %d: %w", index+1, err)
	}
	g.textures[index] = texture
	return texture, nil
}

func normalsOf(p gltf.Primitive) []mgl32.Vec3 {
	if p.Normals != nil {
		return p.Normals
	}
	normals := make([]mgl32.Vec3, len(p.Positions))
	for corners := range slices.Chunk(p.Indices, 3) {
		a := p.Positions[corners[0]]
		normal := p.Positions[corners[1]].Sub(a).Cross(p.Positions[corners[2]].Sub(a))
		for _, i := range corners {
			normals[i] = normals[i].Add(normal)
		}
	}
	return normals
}

func colourOf(p gltf.Primitive, vertex int, material gltf.Material, texture image.Image) mesh.Colour {
	const gamma = 2.2
	tint, texel := material.Colour, color.NRGBA{255, 255, 255, 255}
	if p.Colours != nil {
		tint = mgl32.Diag4(tint).Mul4x1(p.Colours[vertex])
	}
	if texture != nil && p.UVs != nil {
		at := func(x float32, size int) int {
			inside := float64(x) - math.Floor(float64(x))
			return min(max(int(cmp.Or(inside, min(float64(x), 1))*float64(size)), 0), size-1)
		}
		b := texture.Bounds()
		texel = color.NRGBAModel.Convert(texture.At(b.Min.X+at(p.UVs[vertex][0], b.Dx()), b.Min.Y+at(p.UVs[vertex][1], b.Dy()))).(color.NRGBA)
	}
	shade := func(level uint8, linear float32) uint8 {
		return uint8(float64(level)*math.Pow(float64(mgl32.Clamp(linear, 0, 1)), 1/gamma) + 0.5)
	}
	return mesh.Colour{R: shade(texel.R, tint[0]), G: shade(texel.G, tint[1]), B: shade(texel.B, tint[2]), A: 255}
}
