package figure

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/gltf"
	"pedal/assets/mesh"
)

// Character is a user's humanoid, bound anew to the standard joints and made the
// standard height, so that it can do all that a generated figure does.
type Character struct {
	Details Details
	Binding *Binding
}

// mostTriangles is what a character may have at each level of detail.
var mostTriangles = [...]int{16_000, 2_400, 600}

// NewCharacter rebinds a model. What it holds in its hands is left out.
func NewCharacter(model *gltf.Model) (*Character, error) {
	if len(model.Skins) == 0 {
		return nil, ErrNoSkin
	}
	h, err := Match(model)
	if err != nil {
		return nil, err
	}
	emptyHanded := *model
	emptyHanded.Nodes = slices.Clone(model.Nodes)
	for i, node := range model.Nodes {
		if joint := h.jointOf(i); node.Skin == gltf.None && joint >= Hand && joint <= Thumb+1 {
			emptyHanded.Nodes[i].Mesh = gltf.None
		}
	}
	puppet, err := NewPuppet(&emptyHanded)
	if err != nil {
		return nil, err
	}
	whole := h.rebind(puppet)
	low, high := Bounds(whole.Vertices)
	size := Height / max(high[1]-low[1], 0.1)
	resize := mgl32.Scale3D(size, size, size).Mul4(mgl32.Translate3D(0, -low[1], 0))
	for i := range whole.Vertices {
		whole.Vertices[i].Position = mgl32.TransformCoordinate(whole.Vertices[i].Position, resize)
	}
	h.Upright = resize.Mul4(h.Upright)

	c := &Character{Binding: h.Binding()}
	for level, most := range mostTriangles {
		c.Details[level] = simplified(whole, most)
	}
	return c, nil
}

// rebind poses a puppet's mesh as it rests, upright, and ties it to the standard joints.
func (h *Humanoid) rebind(p *Puppet) mesh.Skinned {
	rest, joints := make([]mgl32.Mat4, len(p.Bones)), make([]uint8, len(p.Bones))
	for i, bone := range p.Bones {
		rest[i], joints[i] = h.Upright.Mul4(h.placings[bone.Node]).Mul4(bone.Unbind), uint8(h.jointOf(bone.Node))
	}
	m := p.Mesh
	for i := range m.Vertices {
		v, s := &m.Vertices[i], &m.Skins[i]
		var sum mgl32.Mat4
		for k, bone := range s.Joints {
			sum, s.Joints[k] = sum.Add(rest[bone].Mul(float32(s.Weights[k]))), joints[bone]
		}
		v.Position, v.Normal = mgl32.TransformCoordinate(v.Position, sum), packNormal(sum.Mat3().Mul3x1(unpackNormal(v.Normal)))
	}
	return m
}

func unpackNormal(n [3]int8) vec { return vec{float32(n[0]), float32(n[1]), float32(n[2])} }

// simplified merges the vertices in each cell of the finest grid that leaves few
// enough triangles.
func simplified(m mesh.Skinned, most int) mesh.Skinned {
	simple := m
	for cell := float32(0.005); len(simple.Indices) > 3*most; cell *= 1.2 {
		simple = clustered(m, cell)
	}
	return simple
}

func clustered(m mesh.Skinned, cell float32) (out mesh.Skinned) {
	type cluster struct {
		position, normal vec
		count            float32
	}
	var clusters []cluster
	cells, merged := map[[4]int32]uint32{}, make([]uint32, len(m.Vertices))
	for i, v := range m.Vertices {
		// The legs never merge with each other, and a hand never with a thigh.
		at, strongest := v.Position.Mul(1/cell), m.Skins[i].Joints[slices.Index(m.Skins[i].Weights[:], slices.Max(m.Skins[i].Weights[:]))]
		key := [4]int32{int32(at[0] + 4096), int32(at[1] + 4096), int32(at[2] + 4096)}
		if strongest >= Forearm && cell < Height {
			key[3] = 1 + int32(strongest&1) + 2*int32(strongest/Thigh)
		}
		index, known := cells[key]
		if !known {
			index = uint32(len(clusters))
			cells[key], clusters = index, append(clusters, cluster{})
			out.Vertices, out.Skins = append(out.Vertices, v), append(out.Skins, m.Skins[i])
		}
		c := &clusters[index]
		merged[i], *c = index, cluster{c.position.Add(v.Position), c.normal.Add(unpackNormal(v.Normal)), c.count + 1}
	}
	for i, c := range clusters {
		out.Vertices[i].Position, out.Vertices[i].Normal = c.position.Mul(1/c.count), packNormal(c.normal)
	}
	seen := map[[3]uint32]bool{}
	for corners := range slices.Chunk(m.Indices, 3) {
		t := [3]uint32{merged[corners[0]], merged[corners[1]], merged[corners[2]]}
		for t[0] > min(t[1], t[2]) {
			t = [3]uint32{t[1], t[2], t[0]}
		}
		if t[0] != t[1] && t[1] != t[2] && t[0] != t[2] && !seen[t] {
			seen[t], out.Indices = true, append(out.Indices, t[:]...)
		}
	}
	return out
}
