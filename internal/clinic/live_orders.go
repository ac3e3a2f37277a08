package clinic

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"pedal/behaviour/pedestrian"
	"pedal/behaviour/traffic"
	"pedal/device/action"
	"pedal/internal/display"
	"pedal/internal/sim"
	"pedal/internal/therapy"
)

// Order is one thing that the operator does while the equipment is open.
type Order struct {
	// Name is recentre or family at any time; pause, resume, stop, withdraw or haste
	// in a ride or a visit; hint, put_back, sickness, key, people, cars, follow or
	// send in a ride; and in a visit, any therapy.Order's.
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	Key   string  `json:"key"` // Enter, Backspace or a digit, in answer to a prompt
	// Who is a companion from 1, or 0 for all. They go To a spot, and face along Facing or else the rider.
	Who    int  `json:"who"`
	To     Spot `json:"to"`
	Facing Spot `json:"facing"`
}

// command is an order, or part of one, in the terms of one step.
type command struct {
	pause, resume bool
	press         action.Buttons
	typed         rune
	street        sim.StreetOrders
}

// Obey checks an order and passes it to the frame loop, without waiting for it.
func (s *Station) Obey(o Order) error {
	e, now := s.present()
	switch button := map[string]action.Buttons{"recentre": action.Recentre, "family": action.FamilyView}[o.Name]; {
	case button != 0 && (e == nil || !e.Info().Watched):
		return errors.New("that needs the headset or the rider's window, and neither is open")
	case button != 0:
		e.Press(button)
		return nil
	case now == nil:
		return errNoRide
	}
	commands, err := now.commandsFor(o)
	if len(now.commands)+len(commands) > cap(now.commands) {
		return errors.New("the ride has not yet taken the last orders: wait a moment")
	}
	for _, c := range commands {
		select {
		case now.commands <- c:
		default: // another tab filled the queue just now
		}
	}
	return err
}

func (l *live) commandsFor(o Order) ([]command, error) {
	const mostHaste = 16
	switch stepped := l.latest.Get().stepped; {
	case o.Name == "pause":
		return []command{{pause: true}}, nil
	case o.Name == "resume":
		return []command{{resume: true}}, nil
	case o.Name == "stop" && !stepped:
		l.cancel()
		return nil, nil
	case o.Name == "stop":
		return []command{{press: action.End}}, nil
	case o.Name == "withdraw":
		return []command{{press: action.Withdraw}}, nil
	case o.Name == "haste" && (l.about.Rider == "" || l.display == display.Headset):
		return nil, errors.New("only a simulated rider can go faster, and never in the headset")
	case o.Name == "haste":
		times, err := o.whole(1, mostHaste)
		if err == nil {
			l.haste.Store(int32(times))
		}
		return nil, err
	case l.remote != nil:
		return nil, l.remote.Send(therapy.Order{Name: o.Name, Value: o.Value})
	}
	return l.rideCommandsFor(o)
}

func (l *live) rideCommandsFor(o Order) ([]command, error) {
	const worstSickness, farthest = 20, 1e5 // the second in metres
	r := l.latest.Get()
	switch {
	case o.Name == "key":
		return keyCommands(o.Key)
	case !r.riding:
		return nil, errors.New("that can be done only between the start of the ride and its end")
	case (o.Name == "hint" || o.Name == "put_back") && !l.about.Help:
		return nil, errors.New("help is given only on a training ride")
	case o.Name == "hint" && r.Pause != 0:
		return nil, errors.New("the ride is paused: go on first, and then give the hint")
	case max(math.Abs(o.To[0]), math.Abs(o.To[1]), math.Abs(o.Facing[0]), math.Abs(o.Facing[1])) > farthest:
		return nil, errors.New("that place is not in the town")
	}

	var c command
	var err error
	switch o.Name {
	case "hint":
		c.press = action.Prompt
	case "put_back":
		c.press = action.PutBack
	case "people":
		c.street.SetPeople = true
		c.street.People, err = o.whole(0, pedestrian.MaxPeople)
	case "cars":
		c.street.SetCars = true
		c.street.Cars, err = o.whole(0, traffic.MaxCars)
	case "follow":
		c.street.Companions = pedestrian.Order{Do: pedestrian.FollowRider, Who: o.Who}
	case "send":
		c.street.Companions = pedestrian.Order{Do: pedestrian.GoTo, Who: o.Who, To: o.To.vec().On(r.body.At.Level), Facing: o.Facing.vec()}
	case "sickness":
		rating, err := o.whole(0, worstSickness)
		if err != nil {
			return nil, err
		}
		var keys []command
		for _, key := range "\b" + strconv.Itoa(rating) + "\n" {
			keys = append(keys, command{typed: key})
		}
		return keys, nil
	default:
		err = fmt.Errorf("there is no order %.30q in a ride", o.Name)
	}
	if err != nil {
		return nil, err
	}
	return []command{c}, nil
}

func keyCommands(key string) ([]command, error) {
	switch {
	case key == "Enter":
		return []command{{press: action.Proceed}}, nil
	case key == "Backspace":
		return []command{{typed: '\b'}}, nil
	case len(key) == 1 && key >= "0" && key <= "9":
		return []command{{typed: rune(key[0])}}, nil
	}
	return nil, fmt.Errorf("the key %.20q answers nothing", key)
}

func (o Order) whole(low, high int) (int, error) {
	if !(o.Value >= float64(low) && o.Value <= float64(high)) || o.Value != math.Round(o.Value) {
		return 0, fmt.Errorf("%s is %g: give a whole number from %d to %d", o.Name, o.Value, low, high)
	}
	return int(o.Value), nil
}
