package figure

import "github.com/go-gl/mathgl/mgl32"

// The joints of the standard skeleton, parents first. At rest it faces -Z, no
// joint is turned, each limb hangs straight down and the palms face the thighs.
// A joint on the right is the one after its twin, so Hand+side is either hand.
const (
	Hips = iota
	Spine
	Chest
	Neck
	Head
)

// The joints on the left.
const (
	Collar = Head + 1 + 2*iota
	UpperArm
	Forearm
	Hand
	Fingers
	Fingertips
	Thumb
	Thigh
	Shin
	Foot
	Toes
)

// The props, which are in the right hand and hide at scale 0.
const (
	Phone = Toes + 2 + iota
	Card
	Joints // how many joints there are
)

// Joint is one joint at rest.
type Joint struct {
	Name   string
	Parent int        // -1 for none
	At     mgl32.Vec3 // model space
}

// Standard is the skeleton of every generated figure, and the one through which
// all other humanoids are matched.
var Standard = standard()

func standard() (joints [Joints]Joint) {
	type v = mgl32.Vec3
	joints = [Joints]Joint{
		Hips:  {"hips", -1, v{0, 0.93, 0}},
		Spine: {"spine", Hips, v{0, 1.03, 0}},
		Chest: {"chest", Spine, v{0, 1.18, 0}},
		Neck:  {"neck", Chest, v{0, 1.41, 0.01}},
		Head:  {"head", Neck, v{0, 1.49, 0.005}},
		Phone: {"phone", Hand + 1, v{0.150, 0.735, 0}},
		Card:  {"card", Hand + 1, v{0.150, 0.70, 0}},
	}
	for left, joint := range map[int]Joint{
		Collar:     {"shoulder", Chest, v{0.03, 1.355, 0}},
		UpperArm:   {"upper arm", Collar, v{armX, 1.345, 0}},
		Forearm:    {"forearm", UpperArm, v{armX, 1.065, 0}},
		Hand:       {"hand", Forearm, v{armX, 0.815, 0}},
		Fingers:    {"fingers", Hand, v{armX, 0.728, 0}},
		Fingertips: {"fingertips", Fingers, v{armX, 0.688, 0}},
		Thumb:      {"thumb", Hand, v{armX - 0.004, 0.795, -0.016}},
		Thigh:      {"thigh", Hips, v{legX, 0.88, 0}},
		Shin:       {"shin", Thigh, v{legX, 0.475, 0}},
		Foot:       {"foot", Shin, v{legX, 0.075, 0}},
		Toes:       {"toes", Foot, v{legX, 0, -0.125}},
	} {
		joints[left] = Joint{"left " + joint.Name, joint.Parent, v{-joint.At[0], joint.At[1], joint.At[2]}}
		joints[left+1] = Joint{"right " + joint.Name, onSide(joint.Parent, 1), joint.At}
	}
	return joints
}

// The distances of the limbs from the middle, in metres.
const armX, legX = 0.172, 0.086

// onSide is a joint on the left for side 0, and its twin, if it has one, for 1.
func onSide(joint, side int) int {
	if joint >= Collar && joint < Phone {
		return joint + side
	}
	return joint
}
