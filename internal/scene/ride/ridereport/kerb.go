package ridereport

import (
	"pedal/internal/scene/ride/scoring"
	"pedal/internal/therapy"
)

// kerbHabits add up the crossings that a walker made alone in one ride.
type kerbHabits struct {
	Ride                                   *entry
	Safe, Stopped, Looked, OnGreen, Taught share
	CarsBraked                             int
}

// Kerbs are the evaluations with crossings. Those beside a guide say nothing of their own habits.
func (s *section) Kerbs() (rows []kerbHabits) {
	for _, e := range s.Rides {
		row := kerbHabits{Ride: e}
		for _, crossing := range e.Score.Crossings {
			if e.Phase == therapy.Evaluate && !crossing.Held {
				row.add(crossing)
			}
		}
		if row.Safe.all > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

func (k *kerbHabits) add(c scoring.Crossing) {
	k.Safe.add(c.Safe)
	k.Stopped.add(c.Stopped)
	k.Taught.add(c.Taught)
	if c.LookedLeft != nil && c.LookedRight != nil {
		k.Looked.add(*c.LookedLeft && *c.LookedRight)
	}
	if c.OnGreen != nil {
		k.OnGreen.add(*c.OnGreen)
	}
	if c.CarBraked {
		k.CarsBraked++
	}
}

// Doors are the rides that asked for their door.
func (s *section) Doors() (rides []*entry) {
	for _, e := range s.Rides {
		if e.Score.FoundDoor != nil {
			rides = append(rides, e)
		}
	}
	return rides
}
