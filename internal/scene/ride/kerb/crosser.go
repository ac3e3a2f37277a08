package kerb

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/navigation/geom"
)

// Crosser is a simulated rider's way with kerbs. At each it is careful, and stops, looks each way
// and waits until it is safe; or careless, and walks straight on.
type Crosser struct {
	watch        *Watch
	random       *rand.Rand
	carelessness float64

	number   int // of the kerb
	careless bool
	stopping bool
	going    bool
	looking  float64 // seconds
}

// NewCrosser makes one that is careless at a share of its kerbs, from 0 to 1.
func NewCrosser(watch *Watch, carelessness float64, seed uint64) *Crosser {
	return &Crosser{watch: watch, carelessness: carelessness, random: rand.New(rand.NewPCG(seed, 0x6b657262))}
}

// Cross overrules a step's pedalling at a kerb, and turns the head.
func (c *Crosser) Cross(input *action.State) {
	const (
		margin   = 0.9 // metres short of the kerb
		slowing  = 1.0 // m/s²
		bothWays = 2.4 // seconds
		headTurn = 70 * geom.Degree
	)
	w := c.watch
	if w.number != c.number {
		c.number, c.careless = w.number, c.random.Float64() < c.carelessness
		c.stopping, c.going, c.looking = false, false, 0
	}
	if c.careless || !w.ahead {
		c.stopping = false
		return
	}
	speed := w.now.Player.Speed
	if c.stopping = c.stopping || w.next.Near < margin+speed*speed/(2*slowing); !c.stopping {
		return
	}
	if speed < atRest || c.looking > 0 {
		c.looking += sim.Step
		yaw := w.nearSide() * headTurn * math.Sin(2*math.Pi*c.looking/bothWays)
		input.Head.Orientation = mgl32.QuatRotate(float32(yaw), mgl32.Vec3{0, 1, 0})
	}
	const committed = 0.5 // m/s
	if !c.going || speed < committed {
		c.going = c.looking > bothWays && w.safe() || c.looking > w.longestWait()
	}
	if !c.going {
		input.Speed, input.Brake = 0, max(input.Brake, 0.45)
	}
}
