package anim

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/figure"
)

func anyWay(r *rand.Rand) vec {
	return vec{float32(r.NormFloat64()), float32(r.NormFloat64()), float32(r.NormFloat64())}.unit()
}

func anyTurn(r *rand.Rand) quat {
	v := anyWay(r)
	return quat{v.x, v.y, v.z, float32(r.NormFloat64())}.unit()
}

func TestALimbLandsOnAnyTargetThatItCanReach(t *testing.T) {
	random, worst := rand.New(rand.NewPCG(1, 1)), float32(0)
	p, model := newPose(figure.Joints), make([]mgl32.Mat4, figure.Joints)
	at := func(joint int) vec { return vecOf(model[joint].Col(3).Vec3()) }
	for i := range 20_000 {
		l := []limb{arm(Left), arm(Right), leg(Left), leg(Right)}[i%4]
		copy(p, standardRig.rest)
		p.setRotation(figure.Hips, anyTurn(random))
		toModel(model, p, standardRig.parents)
		above := model[standardRig.parents[l.upper]]
		root, length := at(l.upper), at(l.end).sub(at(l.upper)).len()

		way, pole, share := anyWay(random), anyWay(random), 0.18+1.1*random.Float32()
		if i%50 < 4 {
			pole, share = way, 1 // A straight limb, and no hint of which way to bend.
		}
		target := placing{anyTurn(random), root.add(way.scale(share * length))}
		l.bend(p, placing{turnOf(above), vecOf(above.Col(3).Vec3())}, target, pole, 1)
		toModel(model, p, standardRig.parents)

		miss := at(l.end).sub(root.add(way.scale(min(share, 1) * length))).len()
		worst = max(worst, miss)
		fold := l.fold * at(l.lower).sub(root).cross(at(l.end).sub(at(l.lower))).dot(vecOf(model[l.upper].Col(0).Vec3()))
		if !(miss < 0.01) || fold < 0 || at(l.lower).sub(root).dot(pole.across(way)) < -1e-4 || abs(turnOf(model[l.end]).dot(target.turn)) < 0.999 {
			t.Fatalf("case %d: missed by %g m, with a fold of %g", i, miss, fold)
		}
	}
	t.Logf("the worst miss is %.1f mm", 1000*worst)
}

func TestEveryAdultReachesEveryBoard(t *testing.T) {
	short, tall, _ := extremes()
	s, worst := newStage(t), float32(0)
	for _, seed := range []uint32{short, tall, Adult(2)} {
		for board := range 17 {
			for i, place := range [][2]float64{{0.4, 0}, {0.5, 0.2}, {0.5, -0.2}, {0.6, 0}} {
				s.enter(seed)
				s.show()
				side, height := (board+i)%2, 0.15+0.1*float64(board)
				s.Activity, s.Hands[side].Aim = Reach, Aim{s.near(place[0], place[1], height), 1}
				var feet soles
				for range int(RampTime / step) {
					s.show()
					feet.watch(s)
				}
				if worst = max(worst, s.miss(side)); !(s.miss(side) < 0.02) || feet.worst > 0.02 || feet.sunk > 0.005 {
					t.Errorf("%.2f m tall, hand %d at %v and %.2f m high: missed by %.3f m; slid %.3f", BuildOf(seed).Stature, side, place, height, s.miss(side), feet.worst)
				}
				if crouched := s.joint(figure.Hips)[1]-float32(s.Height) < 0.65; height < 0.2 && !crouched || height > 1 && crouched {
					t.Errorf("for a board %.2f m high, crouched is %v", height, crouched)
				}
			}
		}
	}
	t.Logf("the worst miss is %.1f mm", 1000*worst)
}

func TestHandsStayOnAHandleThroughTurns(t *testing.T) {
	short, tall, _ := extremes()
	s, worst := newStage(t), float32(0)
	for _, seed := range []uint32{short, tall} {
		s.enter(seed)
		for now := 0.0; now < 20; now += step {
			s.move(0.7+0.7*math.Sin(now), 0, 2*math.Sin(1.3*now))
			swing := 0.4 * math.Sin(1.3*now-0.5) // The cart does not turn quite with the body.
			for side := range s.Hands {
				across := 0.2 * float64(sign(side))
				s.Activity = Push
				s.Hands[side] = Hand{Aim{s.near(0.42*math.Cos(swing)+across*math.Sin(swing), across*math.Cos(swing)-0.42*math.Sin(swing), 1), 1}, 1}
			}
			s.show()
			worst = max(worst, s.miss(Left), s.miss(Right))
		}
	}
	t.Logf("the worst miss is %.1f mm", 1000*worst)
	if !(worst < 0.01) {
		t.Fail()
	}
}

func TestAGripClosesTheFingersTowardsThePalm(t *testing.T) {
	s := newStage(t)
	for side := range 2 {
		s.enter(1)
		gap := func() float32 {
			s.hold(RampTime)
			palm, _ := s.troupe.Palm(0, side)
			tip := s.skinned(figure.Fingertips+side, s.bound.At[figure.Fingertips+side].Sub(mgl32.Vec3{0, 0.04, 0}))
			return tip.Sub(palm.Col(3).Vec3()).Len()
		}
		s.Hands[side].Aim = Aim{s.near(0.4, 0, 1.2), 1}
		open := gap()
		s.Hands[side].Grip = 1
		if gap() > 0.6*open {
			t.Errorf("hand %d: the fingertips are %.3f m from the item, and were %.3f", side, gap(), open)
		}
	}
}

func TestTheHeadTurnsToWhatIsInFrontAndNotToWhatIsBehind(t *testing.T) {
	s := newStage(t)
	s.enter(1)
	for _, c := range []struct{ ahead, right, least, most float64 }{{2, 2, 0.5, 0.8}, {2, -2, -0.8, -0.5}, {0, 3, 0.8, 0.95}, {-3, 0.1, -0.35, 0.35}} {
		s.Look = Aim{s.near(c.ahead, c.right, 1.6), 1}
		s.hold(1.5)
		face := s.skinned(figure.Head, s.bound.At[figure.Head].Sub(mgl32.Vec3{0, 0, 1})).Sub(s.joint(figure.Head)).Normalize()
		if right := float64(face.Dot(s.troupe.Shown[0].Transform.Col(0).Vec3().Normalize())); right < c.least || right > c.most {
			t.Errorf("%+v: the face is %.2f to the right", c, right)
		}
	}
}
