package gltf

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// encoder turns a Model into a document and one buffer. It keeps its first error.
type encoder struct {
	document
	data  io.Writer
	size  int        // bytes written to data
	loose []jsonNode // shown beside the model's own nodes
	err   error
}

func (e *encoder) model(m *Model) {
	e.Asset.Version, e.Asset.Generator, e.Asset.Copyright = "2.0", "Pedal", m.Credit
	e.Images = each(m.Images, e.image)
	e.Materials = each(m.Materials, e.material)
	e.Skins = each(m.Skins, func(s Skin) jsonSkin {
		return jsonSkin{s.Name, s.Joints, new(e.accessor("MAT4", floats(s.InverseBind, 16), 0))}
	})
	meshes, children := each(m.Meshes, e.mesh), m.children()
	for i, n := range m.Nodes {
		node := jsonNode{Name: n.Name, Children: children[i], Translation: n.Translation}
		if n.Rotation != mgl32.QuatIdent() {
			node.Rotation = new([4]float32(clamp(n.Rotation.V.Vec4(n.Rotation.W), -1)))
		}
		if n.Scale != (mgl32.Vec3{1, 1, 1}) {
			node.Scale = new([3]float32(n.Scale))
		}
		if n.Mesh != None {
			node.Mesh = meshes[n.Mesh]
		}
		if node.Mesh != nil {
			node.Skin = index(n.Skin)
		}
		e.Nodes = append(e.Nodes, node)
	}
	roots := slices.Clone(m.Roots)
	for _, node := range e.loose {
		roots, e.Nodes = append(roots, len(e.Nodes)), append(e.Nodes, node)
	}
	e.Scenes = []jsonScene{{roots}}
	for _, a := range m.Animations {
		if len(a.Channels) > 0 {
			e.Animations = append(e.Animations, e.animation(a))
		}
	}
	if e.size > 0 {
		e.Buffers = []jsonBuffer{{ByteLength: e.size}}
	}
}

func index(i int) *int {
	if i == None {
		return nil
	}
	return &i
}

// clamp limits each component to between low and 1.
func clamp(v mgl32.Vec4, low float32) mgl32.Vec4 {
	for k := range v {
		v[k] = mgl32.Clamp(v[k], low, 1)
	}
	return v
}

func (e *encoder) image(image Image) jsonImage {
	out := jsonImage{Name: image.Name, BufferView: e.view(image.Data, 0)}
	switch {
	case bytes.HasPrefix(image.Data, []byte("\x89PNG")):
		out.MimeType = "image/png"
	case bytes.HasPrefix(image.Data, []byte("\xff\xd8")):
		out.MimeType = "image/jpeg"
	case e.err == nil:
		e.err = fmt.Errorf("the image %q is neither JPEG nor PNG", image.Name)
	}
	return out
}

func (e *encoder) material(m Material) jsonMaterial {
	out := jsonMaterial{Name: m.Name, AlphaMode: alphaModes[m.Alpha], DoubleSided: m.DoubleSided}
	out.PBR.Colour, out.PBR.Metallic, out.PBR.Roughness = new([4]float32(clamp(m.Colour, 0))), &m.Metallic, &m.Roughness
	if m.Image != None {
		out.PBR.Texture = &jsonTextureUse{Index: len(e.Textures)}
		e.Textures = append(e.Textures, jsonTexture{&m.Image})
	}
	if m.Unlit {
		out.Extensions.Unlit, e.ExtensionsUsed = &struct{}{}, []string{unlitExtension}
	}
	return out
}

// mesh gives the new mesh's index, or nil for an empty one, which glTF forbids.
func (e *encoder) mesh(m Mesh) *int {
	out := jsonMesh{Name: m.Name}
	for _, p := range m.Primitives {
		if len(p.Indices) > 0 {
			out.Primitives = append(out.Primitives, e.primitive(p))
		}
	}
	if len(out.Primitives) == 0 {
		return nil
	}
	e.Meshes = append(e.Meshes, out)
	return new(len(e.Meshes) - 1)
}

func (e *encoder) primitive(p Primitive) jsonPrimitive {
	attributes := map[string]int{"POSITION": e.bounded("VEC3", floats(p.Positions, 3), targetVertices)}
	add := func(name, kind string, data packed) {
		if len(data.bytes) > 0 {
			attributes[name] = e.accessor(kind, data, targetVertices)
		}
	}
	add("NORMAL", "VEC3", floats(each(p.Normals, unit), 3))
	add("TEXCOORD_0", "VEC2", floats(p.UVs, 2))
	add("WEIGHTS_0", "VEC4", floats(p.Weights, 4))
	colours, joints, indices := packed{component: uint16s, normalised: true}, packed{component: uint16s}, packed{component: uint32s}
	for _, colour := range p.Colours {
		for _, channel := range clamp(colour, 0) {
			colours.add(uint32(channel*math.MaxUint16 + 0.5))
		}
	}
	add("COLOR_0", "VEC4", colours)
	for _, four := range p.Joints {
		for _, joint := range four {
			joints.add(uint32(joint))
		}
	}
	add("JOINTS_0", "VEC4", joints)
	if len(p.Positions) < math.MaxUint16 {
		indices.component = uint16s
	}
	for _, corner := range p.Indices {
		indices.add(corner)
	}
	return jsonPrimitive{Attributes: attributes, Indices: new(e.accessor("SCALAR", indices, targetIndices)), Material: index(p.Material)}
}

func (e *encoder) animation(a Animation) jsonAnimation {
	out := jsonAnimation{Name: a.Name}
	for i, c := range a.Channels {
		times := packed{component: float32s}
		for _, time := range c.Times {
			times.add(math.Float32bits(time))
		}
		kind := "VEC3"
		if c.Property == Rotation {
			kind = "VEC4"
		}
		out.Samplers = append(out.Samplers, jsonSampler{
			Input: e.bounded("SCALAR", times, 0), Output: e.accessor(kind, floats(c.Values, typeWidths[kind]), 0),
			Interpolation: interpolations[c.Interpolation],
		})
		channel := jsonChannel{Sampler: i}
		channel.Target.Node, channel.Target.Path = &c.Node, properties[c.Property]
		out.Channels = append(out.Channels, channel)
	}
	return out
}

// packed is numbers as a buffer holds them.
type packed struct {
	bytes      []byte
	component  component
	normalised bool
}

func (p *packed) add(bits uint32) {
	if p.component == uint16s {
		p.bytes = binary.LittleEndian.AppendUint16(p.bytes, uint16(bits))
	} else {
		p.bytes = binary.LittleEndian.AppendUint32(p.bytes, bits)
	}
}

// floats packs the first width components of each vector.
func floats[V vector](values []V, width int) packed {
	p := packed{bytes: make([]byte, 0, 4*width*len(values)), component: float32s}
	for _, v := range values {
		for k := range width {
			p.add(math.Float32bits(v[k]))
		}
	}
	return p
}

func (e *encoder) accessor(kind string, data packed, target int) int {
	e.Accessors = append(e.Accessors, jsonAccessor{
		BufferView: e.view(data.bytes, target), ComponentType: data.component, Normalized: data.normalised,
		Type: kind, Count: len(data.bytes) / componentBytes[data.component] / typeWidths[kind],
	})
	return len(e.Accessors) - 1
}

// bounded is an accessor of floats with its least and greatest values, which
// positions and times must have.
func (e *encoder) bounded(kind string, data packed, target int) int {
	at, width := e.accessor(kind, data, target), typeWidths[kind]
	low, high := slices.Repeat([]float64{math.Inf(1)}, width), slices.Repeat([]float64{math.Inf(-1)}, width)
	for i := range len(data.bytes) / 4 {
		value, _ := float32s.read(data.bytes[4*i:])
		low[i%width], high[i%width] = min(low[i%width], value), max(high[i%width], value)
	}
	e.Accessors[at].Min, e.Accessors[at].Max = low, high
	return at
}

func (e *encoder) view(data []byte, target int) *int {
	e.BufferViews = append(e.BufferViews, jsonView{ByteOffset: e.size, ByteLength: len(data), Target: target})
	for _, piece := range [][]byte{data, make([]byte, -len(data)&3)} {
		if e.err == nil && len(piece) > 0 {
			_, e.err = e.data.Write(piece)
		}
		e.size += len(piece)
	}
	return new(len(e.BufferViews) - 1)
}
