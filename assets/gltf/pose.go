package gltf

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Order lists the nodes with every parent before its children.
func (m *Model) Order() []int {
	var order []int
	children := m.children()
	for i, node := range m.Nodes {
		if node.Parent == None {
			order = append(order, i)
		}
	}
	for i := 0; i < len(order); i++ {
		order = append(order, children[order[i]]...)
	}
	return order
}

func (m *Model) children() [][]int {
	children := make([][]int, len(m.Nodes))
	for i, node := range m.Nodes {
		if node.Parent != None {
			children[node.Parent] = append(children[node.Parent], i)
		}
	}
	return children
}

// Placings is each node's transform from its own space to the model's.
func (m *Model) Placings() []mgl32.Mat4 {
	placings := make([]mgl32.Mat4, len(m.Nodes))
	for _, i := range m.Order() {
		placings[i] = m.Nodes[i].mat4()
		if parent := m.Nodes[i].Parent; parent != None {
			placings[i] = placings[parent].Mul4(placings[i])
		}
	}
	return placings
}

// Shown yields each primitive of the scene in model space, as its nodes and
// skins pose it. It shares all but Positions, Normals and Indices with m.
func (m *Model) Shown(yield func(Primitive) bool) {
	placings, shown := m.Placings(), make([]bool, len(m.Nodes))
	for _, root := range m.Roots {
		shown[root] = true
	}
	for _, i := range m.Order() {
		node := m.Nodes[i]
		shown[i] = shown[i] || node.Parent != None && shown[node.Parent]
		if !shown[i] || node.Mesh == None {
			continue
		}
		for _, p := range m.Meshes[node.Mesh].Primitives {
			place := func(int) mgl32.Mat4 { return placings[i] }
			if node.Skin != None && p.Joints != nil {
				place = func(vertex int) mgl32.Mat4 {
					return m.Skins[node.Skin].blend(placings, p.Joints[vertex], p.Weights[vertex])
				}
			}
			if !yield(p.placed(place)) {
				return
			}
		}
	}
}

func (s *Skin) blend(placings []mgl32.Mat4, joints [4]uint16, weights mgl32.Vec4) (sum mgl32.Mat4) {
	for k, joint := range joints {
		sum = sum.Add(placings[s.Joints[joint]].Mul4(s.InverseBind[joint]).Mul(weights[k]))
	}
	return sum
}

func (p Primitive) placed(place func(vertex int) mgl32.Mat4) Primitive {
	p.Positions, p.Normals, p.Joints, p.Weights = slices.Clone(p.Positions), slices.Clone(p.Normals), nil, nil
	for i := range p.Positions {
		placing := place(i)
		p.Positions[i] = placing.Mul4x1(p.Positions[i].Vec4(1)).Vec3()
		if p.Normals != nil {
			p.Normals[i] = unit(placing.Mat3().Inv().Transpose().Mul3x1(p.Normals[i]))
		}
	}
	if len(p.Positions) > 0 && place(0).Det() < 0 { // A mirror turns triangles inside out.
		p.Indices = slices.Clone(p.Indices)
		slices.Reverse(p.Indices)
	}
	return p
}

// unit is v at length 1, or straight up if it has no direction.
func unit(v mgl32.Vec3) mgl32.Vec3 {
	if length := v.Len(); length > 1e-12 && length < 1e18 {
		return v.Mul(1 / length)
	}
	return mgl32.Vec3{0, 1, 0}
}

// Duration is the time of the clip's last key, in seconds.
func (a *Animation) Duration() (seconds float32) {
	for _, c := range a.Channels {
		seconds = max(seconds, c.Times[len(c.Times)-1])
	}
	return seconds
}

// Sample sets what the clip moves in pose, which has a transform for each
// node. Outside its keys a channel holds still. It allocates nothing.
func (a *Animation) Sample(seconds float32, pose []Transform) {
	for i := range a.Channels {
		c := &a.Channels[i]
		switch value := c.at(seconds); c.Property {
		case Translation:
			pose[c.Node].Translation = value.Vec3()
		case Rotation:
			pose[c.Node].Rotation = quaternion(value)
		case Scale:
			pose[c.Node].Scale = value.Vec3()
		}
	}
}

func (c *Channel) valuesPerKey() int {
	if c.Interpolation == CubicSpline {
		return 3
	}
	return 1
}

func (c *Channel) key(i int) mgl32.Vec4 { return c.Values[i*c.valuesPerKey()+c.valuesPerKey()/2] }

func (c *Channel) at(seconds float32) mgl32.Vec4 {
	next, exact := slices.BinarySearch(c.Times, seconds)
	switch {
	case exact || next == 0:
		return c.key(next)
	case next == len(c.Times) || c.Interpolation == Step:
		return c.key(next - 1)
	}
	from, to, span := c.key(next-1), c.key(next), c.Times[next]-c.Times[next-1]
	t := (seconds - c.Times[next-1]) / span
	switch {
	case c.Interpolation == CubicSpline:
		leave, arrive := c.Values[3*next-1].Mul(span/3), c.Values[3*next].Mul(span/3)
		return bezier(from, from.Add(leave), to.Sub(arrive), to, t)
	case c.Property == Rotation:
		if from.Dot(to) < 0 { // Go the short way round.
			to = to.Mul(-1)
		}
		q := mgl32.QuatSlerp(quaternion(from), quaternion(to), t)
		return q.V.Vec4(q.W)
	}
	return from.Add(to.Sub(from).Mul(t))
}

func bezier(a, b, c, d mgl32.Vec4, t float32) mgl32.Vec4 {
	s := 1 - t
	return a.Mul(s * s * s).Add(b.Mul(3 * s * s * t)).Add(c.Mul(3 * s * t * t)).Add(d.Mul(t * t * t))
}
