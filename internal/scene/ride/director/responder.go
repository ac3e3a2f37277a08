package director

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/device/action"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/sim"
	"pedal/navigation/geom"
)

// SimulatedResponder answers the checks and tasks for a simulated rider, through the
// same orders and head pose as an operator and a patient.
type SimulatedResponder struct {
	ride      *Director
	random    *rand.Rand
	errorRate float64
	waited    float64
}

// NewSimulatedResponder makes one whose memory suits the rider's profile.
func NewSimulatedResponder(ride *Director, profile ridesim.Profile, seed uint64) *SimulatedResponder {
	rate := map[ridesim.Profile]float64{ridesim.Forgetful: 0.25, ridesim.Wandering: 0.5}[profile]
	return &SimulatedResponder{ride: ride, random: rand.New(rand.NewPCG(seed, 0x7175697a)), errorRate: rate}
}

// Answer adds to one step's input.
func (u *SimulatedResponder) Answer(input *action.State) {
	const thinkingTime = 3 // seconds
	stage := u.ride.stage.State
	if stage != checkingSight && stage != checkingHearing && (stage < pointing || stage > ordering) {
		return
	}
	u.waited += sim.Step
	if u.waited < thinkingTime {
		return
	}
	u.waited = 0

	q, errs := &u.ride.quiz, u.random.Float64() < u.errorRate
	switch stage {
	case pointing:
		miss := u.random.NormFloat64() * u.errorRate * 120 * geom.Degree
		input.Head.Orientation = mgl32.QuatRotate(float32(u.ride.trueBearing()-u.ride.scene.Player.Heading+miss), mgl32.Vec3{0, 1, 0})
		input.Pressed |= action.Hint
	case recalling:
		said := "0"
		if (q.questions[0].order > 0) != errs {
			said = "1"
		}
		u.ride.Obey(answer(said))
	case ordering:
		pick := -1
		for i, s := range q.remembered {
			if s.order > 0 && (pick < 0 || !errs && s.order < q.remembered[pick].order) {
				pick = i
			}
		}
		u.ride.Obey(answer(digit(pick + 1)))
	default:
		u.ride.Obey(answer(proceed))
	}
}
