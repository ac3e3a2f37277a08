package ride

import (
	"errors"
	"fmt"

	"pedal/behaviour/pedestrian"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/therapy"
	"pedal/world/town"
)

// SendOptions send the companions to a place as a ride starts.
type SendOptions struct {
	To     string
	Facing string // a place; left out, where the ride starts
}

// crowds are a ride's people and cars: those asked for, or else the defaults. A first visit has none.
func (p *plan) crowds() ridesim.Crowds {
	if p.Crowds != nil {
		return *p.Crowds
	}
	crowds := ridesim.DefaultCrowds()
	if p.Phase == therapy.Practice {
		crowds.People = 0
	}
	return crowds
}

// firstOrder is what the companions are told at the start; the zero Order is nothing.
func (p *plan) firstOrder() (order pedestrian.Order, err error) {
	switch {
	case p.Send == SendOptions{}:
		return order, nil
	case p.Send.To == "" || p.crowds().Companions == 0:
		return order, errors.New("to send companions somewhere, give both --companions and --send-companions")
	}
	to, err := p.journey.Town.Find(p.Send.To)
	if err != nil {
		return order, fmt.Errorf("--send-companions: %w", err)
	}
	order = pedestrian.Order{Do: pedestrian.GoTo, To: to.Door.On(to.Access.Level)}
	if p.Send.Facing != "" {
		var faced town.Place
		if faced, err = p.journey.Town.Find(p.Send.Facing); err != nil {
			return order, fmt.Errorf("--facing: %w", err)
		}
		order.Facing = faced.At.Sub(to.Door)
	}
	return order, nil
}
