package anim

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/figure"
)

func anyPose(r *rand.Rand, joints int) pose {
	p := newPose(joints)
	for joint := range joints {
		p.setRotation(joint, anyTurn(r))
		p.setVec(joint, translationRow, anyWay(r))
		p.setVec(joint, scaleRow, anyWay(r).scale(0.2).add(vec{1, 1, 1}))
	}
	return p
}

func TestTheFastLoopsAgreeWithThePlainOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	near := func(a, b float32) bool { return abs(a-b) < 1e-4 }
	same := func(a, b mgl32.Mat4) bool { return slices.EqualFunc(a[:], b[:], near) }
	for joints := 1; joints <= 70; joints++ {
		fast, a, b := anyPose(random, joints), anyPose(random, joints), anyPose(random, joints)
		plain, m, parents := slices.Clone(fast), make(mask, len(fast)), make([]int32, joints)
		for joint := range joints {
			m.and(random.Float32(), joint)
			parents[joint] = random.Int32N(int32(joint+1)) - 1
		}
		mix(fast, a, b, m, 0.3, 0.8)
		mixPlain(plain, a, b, m, 0.3, 0.8)
		for i := range fast {
			if !slices.EqualFunc(fast[i][:], plain[i][:], func(a, b [lanes]float32) bool { return slices.EqualFunc(a[:], b[:], near) }) {
				t.Fatalf("%d joints: mixed to %v, not %v", joints, fast[i], plain[i])
			}
		}
		var out [4][]mgl32.Mat4
		for i := range out {
			out[i] = make([]mgl32.Mat4, joints+1) // The last must stay untouched.
		}
		toModel(out[0][:joints], fast, parents)
		toModelPlain(out[1][:joints], fast, parents)
		toModelPlain(out[3][:joints], a, parents)
		multiply(out[2][:joints], out[1], out[3])
		multiplyPlain(out[3][:joints], out[1], out[3])
		if !slices.EqualFunc(out[0], out[1], same) || !slices.EqualFunc(out[2], out[3], same) {
			t.Fatalf("%d joints: the matrices differ", joints)
		}
	}
}

func TestSincosIsCloseEnough(t *testing.T) {
	for angle := float32(-20); angle < 20; angle += 0.01 {
		sin, cos := sincos(angle)
		if trueSin, trueCos := math.Sincos(float64(angle)); abs(sin-float32(trueSin)) > 1e-5 || abs(cos-float32(trueCos)) > 1e-5 {
			t.Fatalf("at %g: %g and %g", angle, sin, cos)
		}
	}
}

// sliding is a clip that moves every joint along X, from one place to another.
func sliding(from, to float32) tree {
	return tree{clip: record(standardRig.rest, 1, 4, func(p pose, phase float32) {
		for joint := range figure.Joints {
			p.setVec(joint, translationRow, vec{x: lerp(from, to, phase)})
		}
	})}
}

func TestATreeBlendsItsNearestBranchesThroughAMask(t *testing.T) {
	inner := tree{parameter: 1, branches: []branch{{-1, sliding(10, 10)}, {1, sliding(20, 20)}}}
	whole := tree{branches: []branch{{0, sliding(0, 8)}, {1, inner}, {3, sliding(100, 100)}}}
	for _, c := range []struct{ first, second, weight, want float32 }{
		{-5, 0, 1, 3}, {1, 0, 1, 15}, {0.5, 1, 1, 11.5}, {2, -1, 1, 55}, {9, 0, 1, 100}, {2, 0, 0.5, 28.75},
	} {
		p := newPose(figure.Joints)
		whole.layer(p, blend{parameters: [3]float32{c.first, c.second}, phase: 0.375, mask: maskOf(figure.Forearm)}, c.weight)
		if hand, head := p.translation(figure.Hand).x, p.translation(figure.Head).x; abs(hand-c.want) > 1e-3 || head != 0 {
			t.Errorf("%+v: the hand is at %g, and the head at %g", c, hand, head)
		}
	}
}

func TestEachEventHappensOnceInALoop(t *testing.T) {
	walk, counts := standardLibrary().walk, map[Events]int{}
	for i := range 32 * 5 {
		counts[walk.passed(float32(i%32)/32, float32((i+1)%32)/32)]++
	}
	if counts[LeftFootfall] != 5 || counts[RightFootfall] != 5 || len(counts) != 3 {
		t.Errorf("got %v", counts)
	}
}

func TestAPacedGestureReportsItsEventOnce(t *testing.T) {
	s := newStage(t)
	for activity, event := range map[Activity]Events{Pay: CardShown, Scan: ItemScanned} {
		s.enter(1)
		times := 0
		for frame := range 300 { // three times through
			s.Activity, s.Progress = activity, float32(frame%100)/99
			s.show()
			if s.troupe.Shown[0].Events == event {
				times++
			}
		}
		if times != 3 {
			t.Errorf("activity %d: %d times", activity, times)
		}
	}
}

func TestLoopingClipsEndAsTheyBegin(t *testing.T) {
	lib := standardLibrary()
	loops := []*Clip{lib.idle, lib.walk}
	for _, g := range lib.gestures {
		if g.clip != nil && !g.paced {
			loops = append(loops, g.clip)
		}
	}
	for i, c := range loops {
		first, last := c.key(0), c.key(len(c.keys)/c.blocks-1)
		for joint := range figure.Joints {
			if abs(first.rotation(joint).dot(last.rotation(joint))) < 0.9999 {
				t.Errorf("clip %d: the %s jumps", i, figure.Standard[joint].Name)
			}
		}
		if turns := clockLoop / c.seconds; c != lib.walk && abs(turns-float32(int(turns+0.5))) > 1e-3 {
			t.Errorf("clip %d does not divide the clock's loop", i)
		}
	}
}
