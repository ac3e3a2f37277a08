package figure

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/gltf"
)

// Humanoid is a glTF model's skeleton, matched with the standard one.
type Humanoid struct {
	Model *gltf.Model
	Nodes [Joints]int // the node that each joint follows, or gltf.None
	// Upright takes the model's space to one where it faces -Z, with its hips over
	// the origin.
	Upright mgl32.Mat4

	joints   []int // for each node, the joint that it is, or gltf.None
	placings []mgl32.Mat4
}

// Match finds a model's bones by their names, and its back by its shape.
func Match(model *gltf.Model) (*Humanoid, error) {
	if err := checkNodes(model); err != nil {
		return nil, err
	}
	h := &Humanoid{Model: model, joints: slices.Repeat([]int{gltf.None}, len(model.Nodes)), placings: model.Placings(), Upright: mgl32.Ident4()}
	for joint := range h.Nodes {
		h.Nodes[joint] = gltf.None
	}
	order := model.Order()
	// A skin's bones come first, since a group of meshes may be called "Head" too.
	isBone := make([]bool, len(model.Nodes))
	for _, skin := range model.Skins {
		for _, node := range skin.Joints {
			isBone[node] = true
		}
	}
	for _, bones := range []bool{true, false} {
		for _, i := range order {
			if joint, ok := jointNamed(model.Nodes[i].Name); ok && isBone[i] == bones && model.Nodes[i].Mesh == gltf.None {
				h.assign(joint, i)
			}
		}
	}
	if err := h.checkLimbs(); err != nil {
		return nil, err
	}
	h.matchBack()
	h.matchFingers(order)
	return h, h.standUp()
}

func (h *Humanoid) assign(joint, node int) {
	if node != gltf.None && h.joints[node] == gltf.None && h.Nodes[joint] == gltf.None {
		h.Nodes[joint], h.joints[node] = node, joint
	}
}

// lineage is a node and its ancestors, the root last.
func (h *Humanoid) lineage(node int) (nodes []int) {
	for ; node != gltf.None; node = h.Model.Nodes[node].Parent {
		nodes = append(nodes, node)
	}
	return nodes
}

func (h *Humanoid) checkLimbs() error {
	var missing []string
	example := ""
	for joint := range Joints {
		for needed, mixamo := range map[int]string{Head: "Head", UpperArm: "Arm", Forearm: "ForeArm", Hand: "Hand", Thigh: "UpLeg", Shin: "Leg", Foot: "Foot"} {
			if side := joint - needed; h.Nodes[joint] == gltf.None && (side == 0 || side == 1 && needed != Head) {
				missing = append(missing, Standard[joint].Name)
				if example == "" && needed != Head {
					example = [...]string{"Left", "Right"}[side] + mixamo
				} else if example == "" {
					example = mixamo
				}
			}
		}
	}
	if missing != nil {
		return fmt.Errorf("no bone can be matched with its %s; if it is a person, name its bones as Mixamo does, such as %q", strings.Join(missing, ", "), example)
	}
	return nil
}

// matchBack takes the chest to be where the arms meet, and the spine to be the
// lowest bone between that and the hips. Rigs have from two to seven.
func (h *Humanoid) matchBack() {
	shared := func(a, b int) []int {
		other := h.lineage(b)
		return slices.DeleteFunc(h.lineage(a), func(node int) bool { return !slices.Contains(other, node) })
	}
	back := shared(h.Nodes[UpperArm], h.Nodes[UpperArm+1])
	if len(back) == 0 {
		return
	}
	if roots := shared(back[0], h.Nodes[Thigh]); len(roots) > 0 {
		h.assign(Hips, roots[0])
	}
	if hips := slices.Index(back, h.Nodes[Hips]); hips > 0 {
		if back = back[:hips]; h.joints[back[0]] == Neck && len(back) > 1 { // Biped hangs arms from the neck.
			back = back[1:]
		}
		h.assign(Chest, back[0])
		h.assign(Spine, back[len(back)-1])
	}
}

// matchFingers makes all four fingers one, of two joints.
func (h *Humanoid) matchFingers(order []int) {
	for _, i := range order {
		node := h.Model.Nodes[i]
		if node.Parent == gltf.None || node.Mesh != gltf.None || h.joints[i] != gltf.None {
			continue
		}
		key, _ := plain(node.Name)
		for side := range 2 {
			joint, above := gltf.None, h.jointOf(node.Parent)
			switch {
			case strings.Contains(key, "metacarpal") && !thumb.MatchString(key):
			case above == Hand+side && thumb.MatchString(key):
				joint = Thumb + side
			case above == Hand+side && digit.MatchString(key):
				joint = Fingers + side
			case h.joints[node.Parent] == Fingers+side:
				joint = Fingertips + side
			}
			if joint != gltf.None {
				h.joints[i] = joint
				if h.Nodes[joint] == gltf.None || strings.Contains(key, "middle") {
					h.Nodes[joint] = i
				}
			}
		}
	}
}

// jointOf is the joint that moves a node: its own, or its nearest ancestor's.
func (h *Humanoid) jointOf(node int) int {
	for ; node != gltf.None; node = h.Model.Nodes[node].Parent {
		if h.joints[node] != gltf.None {
			return h.joints[node]
		}
	}
	return Hips
}

// at is where a matched joint is at rest.
func (h *Humanoid) at(joint int) vec { return h.Upright.Mul4(h.placings[h.Nodes[joint]]).Col(3).Vec3() }

func (h *Humanoid) standUp() error {
	left, right := h.at(Thigh), h.at(Thigh+1)
	hips, across := left.Add(right).Mul(0.5), right.Sub(left)
	rise := h.at(Head).Sub(h.at(Foot).Add(h.at(Foot + 1)).Mul(0.5))
	if !(rise[1] > 0.7*rise.Len() && rise.Len() < 1e9) {
		return errors.New("its head is not above its feet; export it standing, with Y up")
	}
	for _, upper := range []int{UpperArm, UpperArm + 1, Forearm, Forearm + 1, Thigh, Thigh + 1, Shin, Shin + 1} {
		if !(h.at(upper+2).Sub(h.at(upper)).Len() > 0.01*rise[1]) {
			return fmt.Errorf("its %s, the bone %q, has no length; mend the rig", Standard[upper].Name, h.Model.Nodes[h.Nodes[upper]].Name)
		}
	}
	size := (Standard[Head].At[1] - Standard[Foot].At[1]) / rise[1]
	turn := float32(math.Atan2(float64(across[2]), float64(across[0])))
	h.Upright = mgl32.Translate3D(0, Standard[Foot].At[1], 0).Mul4(mgl32.Scale3D(size, size, size)).Mul4(mgl32.HomogRotate3DY(turn)).
		Mul4(mgl32.Translate3D(-hips[0], -min(h.at(Foot)[1], h.at(Foot + 1)[1]), -hips[2]))
	return nil
}

// Binding lays the standard joints into the model as it stands at rest, upright.
// A T-pose and an A-pose both come out with their arms by their sides.
func (h *Humanoid) Binding() *Binding {
	var b Binding
	standard, down := StandardBinding(), vec{0, -1, 0}
	b.At[Hips] = h.at(Thigh).Add(h.at(Thigh + 1)).Mul(0.5).Sub(vec{0, standard.Offset[Thigh][1], 0})
	b.Turn[Hips] = mgl32.QuatIdent()
	for joint := Spine; joint < Joints; joint++ {
		parent, left := Standard[joint].Parent, joint-(joint-Collar)&1
		b.Turn[joint] = b.Turn[parent]
		b.At[joint] = b.At[parent].Add(b.Turn[parent].Rotate(standard.Offset[joint]))
		if h.Nodes[joint] != gltf.None {
			b.At[joint] = h.at(joint)
		}
		switch left {
		case UpperArm, Forearm, Thigh, Shin:
			b.Turn[joint] = mgl32.QuatBetweenVectors(b.Turn[parent].Rotate(down), h.at(joint+2).Sub(b.At[joint])).Mul(b.Turn[parent]).Normalize()
		case Foot:
			b.Turn[joint] = mgl32.QuatIdent()
		case Toes: // The foot rolls on the ground under them.
			ankle := b.At[parent]
			b.At[joint] = vec{ankle[0], 0, min(b.At[joint][2], ankle[2]-0.03)}
		}
		b.Offset[joint] = b.Turn[parent].Inverse().Rotate(b.At[joint].Sub(b.At[parent]))
	}
	b.Offset[Hips] = vec{0, b.At[Foot][1] - b.Offset[Foot][1] - b.Offset[Shin][1] - b.Offset[Thigh][1], 0}
	return &b
}
