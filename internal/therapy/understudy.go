package therapy

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/navigation/geom"
)

// Understudy answers the checks and tasks for a simulated rider, through the
// same keys and head pose as an operator and a patient.
type Understudy struct {
	ride      *Ride
	random    *rand.Rand
	errorRate float64
	waited    float64
}

// NewUnderstudy makes one whose memory suits the rider's temper.
func NewUnderstudy(ride *Ride, temper sim.Temper, seed uint64) *Understudy {
	rate := map[sim.Temper]float64{sim.Forgetful: 0.25, sim.Wandering: 0.5}[temper]
	return &Understudy{ride: ride, random: rand.New(rand.NewPCG(seed, 0x7175697a)), errorRate: rate}
}

// Answer adds to one step's input.
func (u *Understudy) Answer(input *action.State) {
	const thinkingTime = 3 // seconds
	stage := u.ride.stage.State
	if stage != checkingSight && stage != checkingHearing && (stage < pointing || stage > ordering) {
		return
	}
	if u.waited += sim.Step; u.waited < thinkingTime {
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
		if input.Typed = '0'; (q.questions[0].order > 0) != errs {
			input.Typed = '1'
		}
	case ordering:
		pick := -1
		for i, s := range q.remembered {
			if s.order > 0 && (pick < 0 || !errs && s.order < q.remembered[pick].order) {
				pick = i
			}
		}
		input.Typed = '1' + rune(pick)
	default:
		input.Pressed |= action.Proceed
	}
}
