package evaluation

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"pedal/behaviour/assist"
	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/navigation/route"
	"pedal/world/course"
	"pedal/world/town"
)

const courseLength = 200 // metres

// purpose is the last bit of a course's seed, so that none is both trained on and judged by.
type purpose uint64

const (
	forTraining purpose = iota
	forJudging
)

// TrainingSeed makes any seed that of a course which Evaluate never uses.
func TrainingSeed(seed uint64) uint64 { return seed<<1 | uint64(forTraining) }

func drawTrial(ctx context.Context, random *rand.Rand, use purpose) (trial, error) {
	c, err := course.New(ctx, course.Options{Seed: random.Uint64()<<1 | uint64(use), Length: courseLength})
	if err != nil {
		return trial{}, err
	}
	return trial{town: c.Town, streets: c.Ways, line: c.Easy, rider: drawUnsteadiness(random), seed: random.Uint64()}, ctx.Err()
}

// Result is how one kind of assistance did, over all the trials.
type Result struct {
	Collisions int     `json:"collisions"`
	Path       float64 `json:"path_m"` // the mean
	Duration   float64 `json:"duration_s"`
	Arrived    int     `json:"arrived"`
	Overrides  int     `json:"overrides"`
	// SteadyAltered is the share of a steady rider's steps that it changed.
	SteadyAltered float64 `json:"steady_altered"`
	// OtherChoices counts rides through a town that passed other junctions than with no assistance.
	OtherChoices int `json:"other_choices"`
	// OtherExits counts riders who held the handlebar still through a junction, and left it otherwise than with no assistance.
	OtherExits     int `json:"other_exits"`
	TownCollisions int `json:"town_collisions"`
}

// Options is a comparison of advisers on the same courses and riders.
type Options struct {
	Advisers  []assist.Adviser // the first is nil, for no assistance
	Trials    int
	Town      *town.Town // for choices at junctions
	TownRides int
	Seed      uint64
	Progress  func() // called twice for each trial, and once for each town ride
}

// Evaluate gives a Result for each adviser.
func Evaluate(ctx context.Context, c Options) ([]Result, error) {
	random, results := rand.New(rand.NewPCG(c.Seed, uint64(forJudging))), make([]Result, len(c.Advisers))
	share := 1 / float64(c.Trials)
	for range c.Trials {
		t, err := drawTrial(ctx, random, forJudging)
		if err != nil {
			return nil, err
		}
		for i := range results {
			t.adviser = c.Advisers[i]
			steady := t
			steady.rider = unsteadiness{slowness: t.rider.slowness}
			shaky, shakyErr := t.ride()
			calm, calmErr := steady.ride()
			if err := cmp.Or(shakyErr, calmErr); err != nil {
				return nil, err
			}
			v := &results[i]
			v.Collisions, v.Overrides = v.Collisions+shaky.contacts, v.Overrides+shaky.interventions
			v.Path, v.Duration = v.Path+shaky.metres*share, v.Duration+float64(shaky.steps)*sim.Step*share
			v.SteadyAltered += float64(calm.helped) / float64(calm.steps) * share
			if shaky.arrived {
				v.Arrived++
			}
		}
		c.Progress()
	}
	streets := route.NewStreets(&c.Town.Network, c.Town.Grid)
	if err := c.compareChoices(ctx, streets, random, results); err != nil {
		return nil, err
	}
	return results, c.compareExits(ctx, streets, random, results)
}

// compareExits brings an undecided rider to a junction for each trial.
func (c Options) compareExits(ctx context.Context, streets *route.Streets, random *rand.Rand, results []Result) error {
	for range c.Trials {
		a, unassisted := drawApproach(c.Town, random), noExit
		for i, adviser := range c.Advisers {
			if exit, err := a.exit(c.Town, streets, adviser); err != nil || ctx.Err() != nil {
				return cmp.Or(err, ctx.Err())
			} else if i == 0 {
				unassisted = exit
			} else if exit != unassisted {
				results[i].OtherExits++
			}
		}
		c.Progress()
	}
	return nil
}

// compareChoices has unsteady riders go their own way through the town.
func (c Options) compareChoices(ctx context.Context, streets *route.Streets, random *rand.Rand, results []Result) error {
	const length = 400 // metres
	for range c.TownRides {
		from := streets.Junctions[random.IntN(len(streets.Junctions))].At
		t := trial{town: c.Town, streets: streets, line: streets.Wander(from, random.Float64()*2*math.Pi, length, random), rider: drawUnsteadiness(random), seed: random.Uint64()}
		var passed, unassisted []*route.Junction
		t.watch = func(body sim.Body, _ *action.State) {
			const margin = 5 // metres
			if j, dist := streets.JunctionNear(body.At); j != nil && dist < j.Radius+margin && !slices.Contains(passed, j) {
				passed = append(passed, j)
			}
		}
		for i := range results {
			t.adviser, passed = c.Advisers[i], nil
			o, err := t.ride()
			if err != nil || ctx.Err() != nil {
				return cmp.Or(err, ctx.Err())
			}
			results[i].TownCollisions += o.contacts
			if i == 0 {
				unassisted = passed
			} else if !slices.Equal(passed, unassisted) {
				results[i].OtherChoices++
			}
		}
		c.Progress()
	}
	return nil
}
