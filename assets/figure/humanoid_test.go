package figure

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/gltf"
	"pedal/internal/testenv"
)

func TestBonesAreKnownByEachRigsNames(t *testing.T) {
	for joint, names := range map[int][]string{
		Hips:        {"mixamorig:Hips", "mixamorigHips", "pelvis", "Bip01 Pelvis", "J_Bip_C_Hips", "CC_Base_Hip"},
		Head:        {"mixamorig7:Head", "DEF-head", "Armature|Head", "HEAD"},
		UpperArm:    {"mixamorig:LeftArm", "mixamorig_LeftArm_02", "upperarm_l", "DEF-upper_arm.L", "Bip001 L UpperArm", "LUpperArm", "arm_joint_L_1"},
		Forearm + 1: {"mixamorig1_RightForeArm", "lowerarm_r", "J_Bip_R_LowerArm", "rightLowerArm"},
		Hand:        {"Lefthand", "LeftHand", "wrist.l"},
		Thigh + 1:   {"mixamorig:RightUpLeg", "thigh_r", "UpperLeg.R", "CC_Base_R_Thigh"},
		Shin:        {"mixamorig:LeftLeg", "calf_l", "DEF-shin.L", "leg_joint_L_2"},
		Toes + 1:    {"mixamorig:RightToeBase", "ball_r", "Bip01 R Toe0"},
		gltf.None:   {"mixamorig:HeadTop_End", "LeftHandIndex1", "handIK.l", "IK-foot.l", "upperarm_twist_01_l", "Armature", "leg", "", "骨"},
	} {
		for _, name := range names {
			if got, ok := jointNamed(name); ok != (joint != gltf.None) || ok && got != joint {
				t.Errorf("%q is joint %d, %v; want %d", name, got, ok, joint)
			}
		}
	}
}

func open(t *testing.T, path string) *gltf.Model {
	t.Helper()
	model, err := gltf.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// mixamo is a skeleton as Mixamo gives it: in centimetres, in a T-pose, facing +Z.
func mixamo() *gltf.Model {
	m := &gltf.Model{Roots: []int{0}}
	grow := func(parent int, step vec, names ...string) int {
		for _, name := range names {
			node := gltf.Node{Name: "mixamorig:" + name, Parent: parent, Transform: gltf.Identity(), Mesh: gltf.None, Skin: gltf.None}
			node.Translation, parent = step, len(m.Nodes)
			m.Nodes = append(m.Nodes, node)
		}
		return parent
	}
	hips := grow(gltf.None, vec{0, 98, 0}, "Hips")
	chest := grow(hips, vec{0, 12, 0}, "Spine", "Spine1", "Spine2")
	grow(chest, vec{0, 12, 0}, "Neck", "Head", "HeadTop_End")
	for side, x := range map[string]float32{"Left": 1, "Right": -1} {
		hand := grow(grow(chest, vec{9 * x, 4, 0}, side+"Shoulder", side+"Arm"), vec{27 * x, 0, 0}, side+"ForeArm", side+"Hand")
		grow(hand, vec{3 * x, 0, 2}, side+"HandThumb1", side+"HandThumb2")
		grow(hand, vec{4 * x, 0, 1}, side+"HandIndex1", side+"HandIndex2", side+"HandIndex3")
		grow(hand, vec{4 * x, 0, 0}, side+"HandMiddle1", side+"HandMiddle2", side+"HandMiddle3")
		foot := grow(grow(hips, vec{9 * x, -6, 0}, side+"UpLeg"), vec{0, -42, 0}, side+"Leg", side+"Foot")
		grow(foot, vec{0, -4, 9}, side+"ToeBase", side+"Toe_End")
	}
	return m
}

func TestAMixamoSkeletonIsMatchedWholeAndItsArmsComeDown(t *testing.T) {
	h, err := Match(mixamo())
	if err != nil {
		t.Fatal(err)
	}
	for joint, want := range map[int]string{Spine: "Spine", Chest: "Spine2", Fingers: "LeftHandMiddle1", Fingertips + 1: "RightHandMiddle2", Thumb: "LeftHandThumb1"} {
		if got := h.Model.Nodes[h.Nodes[joint]].Name; got != "mixamorig:"+want {
			t.Errorf("the %s is %s", Standard[joint].Name, got)
		}
	}
	if b := h.Binding(); slices.Contains(h.Nodes[:Phone], gltf.None) || b.At[Hand][0] > -0.5 || b.Offset[Toes][2] > 0 || b.Offset[Hand].Sub(vec{0, -0.255, 0}).Len() > 0.01 {
		t.Errorf("got %v and %+v", h.Nodes, b)
	}
}

func TestASkeletonThatCannotBeMatchedIsRefusedByItsBone(t *testing.T) {
	named := func(m *gltf.Model, name string) *gltf.Node {
		return &m.Nodes[slices.IndexFunc(m.Nodes, func(n gltf.Node) bool { return n.Name == "mixamorig:"+name })]
	}
	for want, spoil := range map[string]func(*gltf.Model){
		`right forearm; if it is a person, name its bones as Mixamo does, such as "RightForeArm"`: func(m *gltf.Model) { named(m, "RightForeArm").Name = "Bone.007" },
		`left shin, the bone "mixamorig:LeftLeg", has no length`:                                  func(m *gltf.Model) { named(m, "LeftFoot").Translation = vec{} },
		"not above its feet": func(m *gltf.Model) { m.Nodes[0].Rotation = mgl32.QuatRotate(1.57, vec{1, 0, 0}) },
		"limit of 2048":      func(m *gltf.Model) { m.Nodes = slices.Repeat(m.Nodes, 50) },
	} {
		model := mixamo()
		spoil(model)
		if _, err := Match(model); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := NewCharacter(mixamo()); !errors.Is(err, ErrNoSkin) {
		t.Errorf("with no skin: %v", err)
	}
}

func TestRealCharactersComeOutStandardAndWithinBudget(t *testing.T) {
	for _, path := range testenv.Data(t, "gltf/characters/*.gl*") {
		c, err := NewCharacter(open(t, path))
		if err != nil {
			t.Fatal(path, err)
		}
		for level, m := range c.Details {
			low, high := Bounds(m.Vertices)
			if triangles := len(m.Indices) / 3; triangles > mostTriangles[level] || triangles < mostTriangles[level]/4 || !(high[1]-low[1] > 1.45 && high[1] < Height+0.001) {
				t.Errorf("%s, level %d: %d triangles, from %v to %v", path, level, triangles, low, high)
			}
		}
	}
}
