package clinic

import (
	"errors"
	"fmt"

	"pedal/behaviour/pedestrian"
	"pedal/internal/sim"
	"pedal/internal/therapy"
	"pedal/world/town"
)

// SendOptions send the companions to a place as a ride starts.
type SendOptions struct {
	To     string
	Facing string // a place; left out, where the ride starts
}

// crowds are a ride's people and cars: those asked for, or else the defaults. A first visit has none.
func (l *lesson) crowds(o RideOptions) sim.Crowds {
	if o.Crowds != nil {
		return *o.Crowds
	}
	crowds := sim.DefaultCrowds()
	if l.phase == therapy.Practice {
		crowds.People = 0
	}
	return crowds
}

// firstOrder is what the companions are told at the start; the zero Order is nothing.
func (l *lesson) firstOrder(o RideOptions) (order pedestrian.Order, err error) {
	switch {
	case o.Send == SendOptions{}:
		return order, nil
	case o.Send.To == "" || l.crowds(o).Companions == 0:
		return order, errors.New("to send companions somewhere, give both --companions and --send-companions")
	}
	to, err := l.town.Find(o.Send.To)
	if err != nil {
		return order, fmt.Errorf("--send-companions: %w", err)
	}
	order = pedestrian.Order{Do: pedestrian.GoTo, To: to.Door.On(to.Access.Level)}
	if o.Send.Facing != "" {
		var faced town.Place
		if faced, err = l.town.Find(o.Send.Facing); err != nil {
			return order, fmt.Errorf("--facing: %w", err)
		}
		order.Facing = faced.At.Sub(to.Door)
	}
	return order, nil
}
