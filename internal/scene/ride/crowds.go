package ride

import (
	"cmp"
	"errors"
	"fmt"

	"pedal/behaviour/pedestrian"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/therapy"
	"pedal/navigation/route"
	"pedal/world/town"
)

// SendOptions send the companions to a place as a ride starts.
type SendOptions struct {
	To     string
	Facing string // a place; left out, where the ride starts
}

// settle decides the ride's pace, steering and traffic, and writes them in its own copy of the patient's settings.
func (a *activity) settle(settings *therapy.Settings) {
	as := cmp.Or(a.As, settings.Traveller())
	if line := a.journey.Route; line != nil {
		as = cmp.Or(line.As, route.Cyclist)
	}
	settings.As, settings.Comfort = as, settings.ComfortAs(as)
	if as == route.Walker {
		settings.WalkingSpeed = settings.Comfort.TopSpeed
	}
	settings.Steering = cmp.Or(a.Steering, settings.SteeringAs(as))

	crowds := a.crowds()
	if (a.Crowds == nil || a.PatientsCars) && a.Phase != therapy.Practice {
		crowds.Cars = settings.Cars
	}
	a.Crowds, settings.Cars = &crowds, crowds.Cars
}

// crowds are a ride's people and cars: those asked for, or else the defaults. A first visit has none.
func (a *activity) crowds() ridesim.Crowds {
	if a.Crowds != nil {
		return *a.Crowds
	}
	crowds := ridesim.DefaultCrowds()
	if a.Phase == therapy.Practice {
		crowds.People = 0
	}
	return crowds
}

// firstOrder is what the companions are told at the start; the zero Order is nothing.
func (a *activity) firstOrder() (order pedestrian.Order, err error) {
	switch {
	case a.Send == SendOptions{}:
		return order, nil
	case a.Send.To == "" || a.crowds().Companions == 0:
		return order, errors.New("to send companions somewhere, give both --companions and --send-companions")
	}
	to, err := a.journey.Town.Find(a.Send.To)
	if err != nil {
		return order, fmt.Errorf("--send-companions: %w", err)
	}
	order = pedestrian.Order{Do: pedestrian.GoTo, To: to.Door.On(to.Access.Level)}
	if a.Send.Facing != "" {
		var faced town.Place
		if faced, err = a.journey.Town.Find(a.Send.Facing); err != nil {
			return order, fmt.Errorf("--facing: %w", err)
		}
		order.Facing = faced.At.Sub(to.Door)
	}
	return order, nil
}
