package anim

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/figure"
	"pedal/assets/gltf"
	"pedal/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sharedModel(t *testing.T, name string) *gltf.Model {
	return must(gltf.Open(testenv.Data(t, "gltf/*/"+name)[0]))
}

var humanoids = []string{"AnimationLibrary_Godot_Standard.gltf", "KayKit_Rogue.glb", "Quaternius_Woman_Casual.glb", "RiggedFigure.glb"}

// poseAt is a copy of a model as an animation poses it.
func poseAt(model *gltf.Model, animation *gltf.Animation, seconds float32) *gltf.Model {
	posed, transforms := *model, []gltf.Transform{}
	for _, node := range model.Nodes {
		transforms = append(transforms, node.Transform)
	}
	animation.Sample(seconds, transforms)
	posed.Nodes = append([]gltf.Node(nil), model.Nodes...)
	for i := range posed.Nodes {
		posed.Nodes[i].Transform = transforms[i]
	}
	return &posed
}

// The reference is package gltf's own skinning, which shares no code with ours.
func TestRiggedModelsPlayTheirOwnClips(t *testing.T) {
	for _, name := range append([]string{"Fox.glb", "RiggedSimple.glb", "RiggedSimple.gltf", "SimpleSkin.gltf"}, humanoids...) {
		model := sharedModel(t, name)
		puppet := must(figure.NewPuppet(model))
		low, high := figure.Bounds(puppet.Mesh.Vertices)
		for i := 0; i < len(model.Animations); i += 1 + len(model.Animations)/5 {
			player := must(PlayOwn(puppet, &model.Animations[i]))
			spans := len(player.keys)/player.blocks - 1
			seconds := player.seconds * float32(spans*2/5) / float32(spans)
			joints, vertex, worst := player.Joints(float64(seconds)), 0, float32(0)
			for primitive := range poseAt(model, &model.Animations[i], seconds).Shown {
				for _, want := range primitive.Positions {
					var sum mgl32.Vec4
					for k, bone := range puppet.Mesh.Skins[vertex].Joints {
						sum = sum.Add(joints[bone].Mul4x1(puppet.Mesh.Vertices[vertex].Position.Vec4(1)).Mul(float32(puppet.Mesh.Skins[vertex].Weights[k])))
					}
					vertex, worst = vertex+1, max(worst, sum.Vec3().Mul(1/sum[3]).Sub(want).Len())
				}
			}
			if share := worst / high.Sub(low).Len(); !(share < 0.003) || vertex != len(puppet.Mesh.Vertices) {
				t.Errorf("%s, clip %d: of %d vertices, one is out by %.4f of the model's size", name, i, vertex, share)
			}
		}
	}
}

func TestHumanoidsWalkAndReachAsOursDo(t *testing.T) {
	for _, name := range humanoids {
		character, s := must(figure.NewCharacter(sharedModel(t, name))), newStage(t)
		s.troupe, s.bound = NewTroupe(Extras{Rigs: []*Rig{NewRig(character)}, Only: true}), character.Binding
		s.enter(Adult(1))
		var feet soles
		for range 5 * 90 {
			s.move(1.1, 0, 0.5)
			s.show()
			feet.watch(s)
			if s.joint(figure.Hand)[1] > s.joint(figure.UpperArm)[1]-0.15 {
				t.Fatalf("%s walks with its arms out", name)
			}
		}
		s.move(0, 0, 0)
		s.Activity, s.Hands[Right].Aim = Reach, Aim{s.near(0.45, 0.1, 0.9), 1}
		s.hold(2)
		if feet.worst > 0.02 || feet.afloat > 0.01 || feet.footfalls < 7 || !(s.miss(Right) < 0.02) {
			t.Errorf("%s: slid %.3f m and floated %.3f in %d steps, and missed by %.3f", name, feet.worst, feet.afloat, feet.footfalls, s.miss(Right))
		}
	}
}

func TestARetargetedLimbPointsAsItsSourceDoes(t *testing.T) {
	woman := must(figure.NewCharacter(sharedModel(t, "Quaternius_Woman_Casual.glb")))
	for _, name := range []string{humanoids[0], humanoids[1], humanoids[3]} {
		model := sharedModel(t, name)
		h := must(figure.Match(model))
		for i := 0; i < len(model.Animations); i += 7 {
			clip := must(Retarget(h, &model.Animations[i]))
			spans := len(clip.keys)/clip.blocks - 1
			seconds := clip.seconds * float32(spans/2) / float32(spans)
			placings := poseAt(model, &model.Animations[i], seconds).Placings()
			for _, rig := range []*Rig{nil, NewRig(woman)} {
				player := Play(clip, rig)
				player.Joints(float64(seconds))
				for _, joint := range []int{figure.UpperArm, figure.Forearm + 1, figure.Thigh + 1, figure.Shin} {
					want := h.Upright.Mul4x1(placings[h.Nodes[joint+2]].Col(3).Sub(placings[h.Nodes[joint]].Col(3))).Vec3().Normalize()
					if got := player.model[joint+2].Col(3).Sub(player.model[joint].Col(3)).Vec3().Normalize(); !(got.Dot(want) > 0.995) {
						t.Errorf("%s, %s: the %s points along %v, not %v", name, model.Animations[i].Name, figure.Standard[joint].Name, got, want)
					}
				}
			}
		}
	}
}
