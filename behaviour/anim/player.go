package anim

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/figure"
	"pedal/assets/gltf"
)

// Player plays one clip just as it is, with no blending and no IK.
type Player struct {
	*Clip
	skeleton *skeleton
	rig      *Rig // nil for a puppet's own skeleton
	first    int  // of the joints that the mesh is bound to

	pose        pose
	all         mask
	model, skin []mgl32.Mat4
}

func newPlayer(c *Clip, s *skeleton) *Player {
	joints := len(s.parents)
	p := &Player{Clip: c, skeleton: s, pose: newPose(joints), all: make(mask, len(s.rest)), model: make([]mgl32.Mat4, joints), skin: make([]mgl32.Mat4, joints)}
	for joint := range joints {
		p.all.and(1, joint)
	}
	return p
}

// Play plays a clip of the standard skeleton on a rig; nil is the generated figures'.
func Play(c *Clip, rig *Rig) *Player {
	rig = cmp.Or(rig, standardRig)
	p := newPlayer(c, &rig.skeleton)
	p.rig = rig
	return p
}

// PlayOwn plays one of a puppet's own animations, on its own skeleton.
func PlayOwn(puppet *figure.Puppet, animation *gltf.Animation) (*Player, error) {
	// There is a joint for each node, and then one for each bone, since two meshes
	// may be bound to one node in different ways.
	order, joints := puppet.Model.Order(), make([]int32, len(puppet.Model.Nodes))
	s := &skeleton{rest: newPose(len(order) + len(puppet.Bones)), unbind: make([]mgl32.Mat4, len(order))}
	for joint, node := range order {
		joints[node], s.parents = int32(joint), append(s.parents, -1)
		if parent := puppet.Model.Nodes[node].Parent; parent != gltf.None {
			s.parents[joint] = joints[parent]
		}
	}
	for _, bone := range puppet.Bones {
		s.parents, s.unbind = append(s.parents, joints[bone.Node]), append(s.unbind, bone.Unbind)
	}
	clip, err := recordGLTF(puppet.Model, animation, s.rest, func(p pose, posed *gltf.Model) {
		for joint, node := range order {
			t := posed.Nodes[node].Transform
			p.setRotation(joint, quatOf(t.Rotation.Normalize()))
			p.setVec(joint, translationRow, vecOf(t.Translation))
			p.setVec(joint, scaleRow, vecOf(t.Scale))
		}
	})
	if err != nil {
		return nil, err
	}
	p := newPlayer(clip, s)
	p.first = len(order)
	return p, nil
}

// Joints takes the mesh to its pose at a time. They last until the next call.
func (p *Player) Joints(seconds float64) []mgl32.Mat4 {
	p.layer(p.pose, float32(seconds)/p.seconds, 1, p.all)
	if p.rig != nil {
		p.rig.fit(p.pose)
	}
	p.skeleton.skin(p.pose, p.model, p.skin)
	return p.skin[p.first:]
}
