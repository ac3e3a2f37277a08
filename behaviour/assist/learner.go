package assist

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"pedal/behaviour/assist/internal/neural"
)

const (
	// The least that can be learned from.
	leastRides, leastFrames = 3, 2000
	// One ride in heldOutEvery is kept back to judge by. Whole rides, since
	// neighbouring frames are all but the same.
	heldOutEvery = 8
)

// LearnerOptions set up a training.
type LearnerOptions struct {
	Seed    uint64
	Dropout float64 // the share of the paper's rates, 0 to 1
}

// Curve is one network's loss after each pass over the frames.
type Curve struct {
	Network string    `json:"network"`
	Trained []float64 `json:"trained"`
	HeldOut []float64 `json:"held_out"`
}

// Learner trains a model on the demonstrations that it has been given so far.
type Learner struct {
	Model  *Model
	Curves [len(roles)]Curve

	trainers         [len(roles)]*neural.Trainer
	randoms          [len(roles)]*rand.Rand
	rides            int
	trained, heldOut []*Frame
}

// NewLearner starts from random weights.
func NewLearner(o LearnerOptions) *Learner {
	l := &Learner{Model: blankModel()}
	for i, role := range roles {
		l.randoms[i], l.Curves[i].Network = rand.New(rand.NewPCG(o.Seed, uint64(i))), role.name
		l.Model.nets[i].Randomise(l.randoms[i])
		var dropout []float64
		for _, rate := range role.dropout {
			dropout = append(dropout, rate*o.Dropout)
		}
		l.trainers[i] = neural.NewTrainer(l.Model.nets[i], role.loss, dropout, l.randoms[i])
	}
	return l
}

// Add gives it another ride.
func (l *Learner) Add(ride Demonstration) {
	if len(ride) == 0 {
		return
	}
	set := &l.trained
	if l.rides++; l.rides%heldOutEvery == leastRides {
		set = &l.heldOut
	}
	for i := range ride {
		*set = append(*set, &ride[i])
	}
}

// Size is how much it has been given.
func (l *Learner) Size() (rides, frames int) { return l.rides, len(l.trained) + len(l.heldOut) }

// Has reports whether it has that many frames, and enough to learn from.
func (l *Learner) Has(wanted int) bool {
	rides, frames := l.Size()
	return rides >= leastRides && frames >= max(wanted, leastFrames)
}

// Pass takes each network once through the frames. done is how much of the
// whole training lies behind, 0 to 1, and slows the learning towards its end.
func (l *Learner) Pass(ctx context.Context, done float64) error {
	if rides, frames := l.Size(); !l.Has(0) {
		return fmt.Errorf("too few demonstrations: it takes %d rides and %d frames, and has %d and %d; record more with 'pedal assist record'", leastRides, leastFrames, rides, frames)
	}
	const firstRate, lastRate = 1e-3, 1e-4
	var networks sync.WaitGroup
	for role := range roles {
		networks.Go(func() { l.train(ctx, role, firstRate+done*(lastRate-firstRate)) })
	}
	networks.Wait()
	return ctx.Err()
}

func (l *Learner) train(ctx context.Context, role int, rate float64) {
	const width = len(Features{})
	random, curve := l.randoms[role], &l.Curves[role]
	inputs, targets := make([]float32, neural.Batch*width), make([]float64, neural.Batch)
	loss := 0.0
	for batch := range slices.Chunk(random.Perm(len(l.trained)), neural.Batch) {
		if ctx.Err() != nil {
			return
		}
		for b, i := range batch {
			targets[b] = l.trained[i].unpack(inputs[b*width:], role, random.IntN(2) == 0)
		}
		loss += l.trainers[role].Step(inputs, targets[:len(batch)], rate) * float64(len(batch))
	}
	curve.Trained = append(curve.Trained, loss/float64(len(l.trained)))

	net := l.Model.nets[role]
	scratch := net.Scratch(1)
	loss = 0
	for _, frame := range l.heldOut {
		target := frame.unpack(inputs, role, false)
		loss += roles[role].loss.Of(net.Run(inputs, scratch), target)
	}
	curve.HeldOut = append(curve.HeldOut, loss/float64(len(l.heldOut)))
}
