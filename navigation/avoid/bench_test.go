package avoid

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"pedal/navigation/geom"
)

// square is a crowd of 0.4 bodies a square metre, and a function that sends each on to random goals.
func square(t testing.TB, count int, seed uint64) (*Crowd, func()) {
	c, err := New(Options{Capacity: count})
	if err != nil {
		t.Fatal(err)
	}
	random, side, rows := rand.New(rand.NewPCG(seed, 0)), math.Sqrt(float64(count)/0.4), int(math.Ceil(math.Sqrt(float64(count))))
	goals := make([]geom.Vec, count)
	for i := range goals {
		goals[i] = geom.V(float64(i%rows), float64(i/rows)).Scale(side / float64(rows))
		c.Add(Body{Radius: 0.3, MaxSpeed: 1.8}, goals[i].On(0))
	}
	return c, func() {
		for i := range goals {
			at := c.Pos(ID(i)).Vec
			if at.Dist(goals[i]) < 1 {
				goals[i] = geom.V(random.Float64(), random.Float64()).Scale(side)
			}
			c.Wish(ID(i), goals[i].Sub(at).Unit().Scale(1.3))
		}
	}
}

func BenchmarkFortySeconds(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				c, direct := square(b, count, 1)
				for range 400 {
					direct()
					c.Step(0.1)
				}
			}
		})
	}
}
