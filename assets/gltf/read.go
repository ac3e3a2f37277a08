package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

func (r *reader) readModel() {
	m := &r.model
	m.Credit = r.Asset.Copyright
	m.Images = each(r.Images, r.image)
	m.Materials = each(r.Materials, r.material)
	m.Meshes = each(r.Meshes, r.mesh)
	m.Skins = each(r.Skins, r.skin)
	m.Nodes = each(r.Nodes, r.node)
	m.Animations = each(r.Animations, r.animation)
	r.linkNodes()
	r.findRoots()
	r.checkJoints()
}

func each[From, To any](list []From, convert func(From) To) []To {
	var out []To
	for _, item := range list {
		out = append(out, convert(item))
	}
	return out
}

// or is the value of a field that has a default.
func or[T any](field *T, otherwise T) T {
	if field == nil {
		return otherwise
	}
	return *field
}

func (r *reader) ignore(what string) {
	const most = 32
	if len(r.model.Ignored) < most && !slices.Contains(r.model.Ignored, what) {
		r.model.Ignored = append(r.model.Ignored, what)
	}
}

func (r *reader) image(image jsonImage) Image {
	if image.BufferView == nil {
		return Image{image.Name, r.fetch(image.URI)}
	}
	data, _ := r.view(*image.BufferView)
	return Image{image.Name, data}
}

func (r *reader) material(m jsonMaterial) Material {
	m = m.metallicRoughness()
	image := None
	if use := m.PBR.Texture; use != nil && r.in("texture", use.Index, len(r.Textures)) {
		image = r.optional("image", r.Textures[use.Index].Source, len(r.Images))
	}
	return Material{
		Name: m.Name, Colour: or(m.PBR.Colour, [4]float32{1, 1, 1, 1}), Image: image,
		Metallic: or(m.PBR.Metallic, 1), Roughness: or(m.PBR.Roughness, 1),
		Alpha:       AlphaMode(max(0, slices.Index(alphaModes, m.AlphaMode))),
		DoubleSided: m.DoubleSided, Unlit: m.Extensions.Unlit != nil,
	}
}

// metallicRoughness restates a specular-glossiness material as a non-metal of its diffuse colour.
func (m jsonMaterial) metallicRoughness() jsonMaterial {
	if glossy := m.Extensions.Glossy; glossy != nil {
		m.PBR.Colour, m.PBR.Texture = glossy.Colour, glossy.Texture
		m.PBR.Metallic, m.PBR.Roughness = new(float32), new(1-or(glossy.Glossiness, 1))
	}
	return m
}

func (r *reader) mesh(m jsonMesh) Mesh {
	out := Mesh{Name: m.Name}
	for _, p := range m.Primitives {
		if len(p.Targets) > 0 {
			r.ignore("morph targets")
		}
		if _, placed := p.Attributes["POSITION"]; !placed || or(p.Mode, modeTriangles) < modeTriangles {
			r.ignore("points and lines")
		} else if primitive := r.primitive(p); len(primitive.Indices) > 0 {
			out.Primitives = append(out.Primitives, primitive)
		}
	}
	return out
}

func (r *reader) primitive(p jsonPrimitive) Primitive {
	out := Primitive{
		Positions: vectors[mgl32.Vec3](r, p.Attributes["POSITION"], 3),
		Material:  r.optional("material", p.Material, len(r.Materials)),
	}
	count := len(out.Positions)
	out.Normals = attribute[mgl32.Vec3](r, p, "NORMAL", count, 3)
	out.Colours = attribute[mgl32.Vec4](r, p, "COLOR_0", count, 3, 4)
	out.UVs = r.uvs(p, out.Material, count)
	out.Indices = r.triangles(p, count)

	joints, weights := attribute[mgl32.Vec4](r, p, "JOINTS_0", count, 4), attribute[mgl32.Vec4](r, p, "WEIGHTS_0", count, 4)
	if joints != nil && weights != nil {
		out.Joints = each(joints, func(j mgl32.Vec4) [4]uint16 {
			return [4]uint16{uint16(j[0]), uint16(j[1]), uint16(j[2]), uint16(j[3])}
		})
		out.Weights = each(weights, func(w mgl32.Vec4) mgl32.Vec4 {
			if sum := w[0] + w[1] + w[2] + w[3]; sum > 1e-6 {
				return w.Mul(1 / sum)
			}
			return mgl32.Vec4{1}
		})
	}
	return out
}

func attribute[V vector](r *reader, p jsonPrimitive, name string, count int, widths ...int) []V {
	index, ok := p.Attributes[name]
	if !ok {
		return nil
	}
	values := vectors[V](r, index, widths...)
	if len(values) != count {
		r.damaged("%s and POSITION differ in length", name)
	}
	return values
}

// uvs reads the set of coordinates that the material's image uses, and applies its transform.
func (r *reader) uvs(p jsonPrimitive, material, count int) []mgl32.Vec2 {
	var use jsonTextureUse
	if material != None {
		use = or(r.Materials[material].metallicRoughness().PBR.Texture, use)
	}
	t := or(use.Extensions.Transform, jsonTextureTransform{})
	uvs := attribute[mgl32.Vec2](r, p, fmt.Sprint("TEXCOORD_", or(t.TexCoord, use.TexCoord)), count, 2)
	scale, turn := or(t.Scale, [2]float32{1, 1}), mgl32.Rotate2D(-t.Rotation)
	for i, uv := range uvs {
		uvs[i] = turn.Mul2x1(mgl32.Vec2{uv[0] * scale[0], uv[1] * scale[1]}).Add(t.Offset)
	}
	return uvs
}

func (r *reader) triangles(p jsonPrimitive, vertices int) []uint32 {
	var corners []uint32
	if p.Indices != nil {
		corners, _ = numbers[uint32](r, *p.Indices, 1)
	} else {
		for i := range vertices {
			corners = append(corners, uint32(i))
		}
	}
	if len(corners) < 3 || !r.in("vertex", int(slices.Max(corners)), vertices) {
		return nil
	}
	mode := or(p.Mode, modeTriangles)
	if mode == modeTriangles {
		return corners[:len(corners)/3*3]
	}
	if !r.in("drawing mode", mode, modeFan+1) || !r.spend(len(corners), 3) {
		return nil
	}
	indices := make([]uint32, 0, 3*len(corners))
	for i := range len(corners) - 2 {
		if mode == modeStrip {
			indices = append(indices, corners[i], corners[i+1+i%2], corners[i+2-i%2])
		} else {
			indices = append(indices, corners[0], corners[i+1], corners[i+2])
		}
	}
	return indices
}

func (r *reader) skin(s jsonSkin) Skin {
	out := Skin{Name: s.Name, Joints: s.Joints}
	for _, joint := range s.Joints {
		r.in("node", joint, len(r.Nodes))
	}
	if s.InverseBind != nil {
		out.InverseBind = vectors[mgl32.Mat4](r, *s.InverseBind, 16)
	} else if r.spend(len(s.Joints), 16) {
		out.InverseBind = slices.Repeat([]mgl32.Mat4{mgl32.Ident4()}, len(s.Joints))
	}
	if len(s.Joints) == 0 || len(out.InverseBind) < len(s.Joints) {
		r.damaged("a skin lacks joints, or matrices for them")
		return Skin{}
	}
	out.InverseBind = out.InverseBind[:len(s.Joints)]
	return out
}

func (r *reader) node(n jsonNode) Node {
	out := Node{
		Name: n.Name, Parent: None,
		Mesh: r.optional("mesh", n.Mesh, len(r.Meshes)), Skin: r.optional("skin", n.Skin, len(r.Skins)),
		Transform: Transform{n.Translation, quaternion(or(n.Rotation, [4]float32{3: 1})), or(n.Scale, [3]float32{1, 1, 1})},
	}
	if n.Matrix != nil {
		out.Transform = decompose(*n.Matrix)
	}
	return out
}

// quaternion makes a unit rotation of x, y, z, w.
func quaternion(v mgl32.Vec4) mgl32.Quat { return mgl32.Quat{W: v[3], V: v.Vec3()}.Normalize() }

// decompose splits a matrix that has no shear, as glTF demands of a node's.
func decompose(m mgl32.Mat4) Transform {
	t := Identity()
	t.Translation = m.Col(3).Vec3()
	t.Scale[0], t.Scale[1], t.Scale[2] = mgl32.Extract3DScale(m)
	if m.Det() < 0 {
		t.Scale[0] = -t.Scale[0]
	}
	if t.Scale[0]*t.Scale[1]*t.Scale[2] != 0 {
		t.Rotation = mgl32.Mat4ToQuat(m.Mul4(mgl32.Scale3D(1/t.Scale[0], 1/t.Scale[1], 1/t.Scale[2]))).Normalize()
	}
	return t
}

// linkNodes sets each node's parent, and checks that they form trees.
func (r *reader) linkNodes() {
	nodes := r.model.Nodes
	for parent, n := range r.Nodes {
		for _, child := range n.Children {
			if !r.in("node", child, len(nodes)) || nodes[child].Parent != None {
				r.damaged("node %d has two parents", child)
				return
			}
			nodes[child].Parent = parent
		}
	}
	if len(r.model.Order()) < len(nodes) {
		r.damaged("a node is its own ancestor")
	}
}

// findRoots takes the default scene, or every tree if there is no scene.
func (r *reader) findRoots() {
	m := &r.model
	shown := map[int]bool{}
	if len(r.Scenes) > 0 && r.in("scene", r.Scene, len(r.Scenes)) {
		for _, node := range r.Scenes[r.Scene].Nodes {
			shown[node] = r.in("node", node, len(m.Nodes))
		}
	}
	for i, node := range m.Nodes {
		if node.Parent == None && (shown[i] || len(r.Scenes) == 0) {
			m.Roots = append(m.Roots, i)
		}
	}
}

// checkJoints makes sure that no vertex names a joint that its skin lacks.
func (r *reader) checkJoints() {
	m := &r.model
	highest := each(m.Meshes, func(mesh Mesh) (joint uint16) {
		for _, p := range mesh.Primitives {
			for _, j := range p.Joints {
				joint = max(joint, j[0], j[1], j[2], j[3])
			}
		}
		return joint
	})
	for _, node := range m.Nodes {
		if node.Mesh != None && node.Skin != None {
			r.in("joint", int(highest[node.Mesh]), len(m.Skins[node.Skin].Joints))
		}
	}
}

func (r *reader) animation(a jsonAnimation) Animation {
	out := Animation{Name: a.Name}
	for _, c := range a.Channels {
		property := slices.Index(properties, c.Target.Path)
		node := r.optional("node", c.Target.Node, len(r.Nodes))
		// Other paths belong to morph targets and extensions, which are named as ignored.
		if property >= 0 && node != None && r.in("sampler", c.Sampler, len(a.Samplers)) {
			out.Channels = append(out.Channels, r.channel(node, Property(property), a.Samplers[c.Sampler]))
		}
	}
	return out
}

func (r *reader) channel(node int, property Property, s jsonSampler) Channel {
	interpolation := slices.Index(interpolations, cmp.Or(s.Interpolation, "LINEAR"))
	if interpolation < 0 {
		r.damaged("there is no interpolation %.20q", s.Interpolation)
	}
	c := Channel{Node: node, Property: property, Interpolation: Interpolation(interpolation)}
	c.Times, _ = numbers[float32](r, s.Input, 1)
	if property == Rotation {
		c.Values = vectors[mgl32.Vec4](r, s.Output, 4)
	} else {
		c.Values = vectors[mgl32.Vec4](r, s.Output, 3)
	}
	if len(c.Values) != len(c.Times)*c.valuesPerKey() || !slices.IsSorted(c.Times) {
		r.damaged("an animation's times are out of order, or do not match its values")
	}
	return c
}
