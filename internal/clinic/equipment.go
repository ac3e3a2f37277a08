package clinic

import (
	"errors"
	"image"

	"pedal/device/bike"
	"pedal/internal/app"
	"pedal/internal/display"
	"pedal/internal/view"
)

// Keyboard is the bike of someone who has none.
const Keyboard = "keyboard"

// EquipmentOptions choose what a ride is seen on and ridden with.
type EquipmentOptions struct {
	Display display.Kind
	Eye     image.Point  // pixels for each offscreen eye; zero for the default
	Bike    bike.Options // its Port may also be Keyboard, or empty
	Sound   SoundOptions
	// Notify is told what the operator should know as it happens. It may be
	// called from any goroutine, and must not be nil.
	Notify func(line string)

	cast view.Cast
}

// equipment is a display and devices, which outlive any one ride.
type equipment struct {
	*app.App
	speakers
	bike   *bike.Bike // nil with none
	notify func(string)
}

func openEquipment(o EquipmentOptions) (_ *equipment, err error) {
	e := &equipment{notify: o.Notify}
	options := app.Options{Display: display.Options{Kind: o.Display, Eye: o.Eye, Unpaced: true, Notify: o.Notify}}
	options.Cast = o.cast
	if o.Bike.Port != "" && o.Bike.Port != Keyboard {
		o.Bike.Notify = o.Notify
		if e.bike, err = bike.Open(o.Bike); err != nil {
			return nil, err
		}
		options.Devices, options.Display.Unpaced = append(options.Devices, e.bike), false
	}
	if e.App, err = app.Start(options); err != nil {
		e.closeDevices()
		return nil, err
	}
	if o.Display == display.Auto {
		o.Notify("display: " + string(e.Info().Kind))
	}
	e.openSpeakers(o.Sound)
	return e, nil
}

// hurried reports whether scene time runs as fast as it can.
func (e *equipment) hurried() bool { return e.bike == nil && !e.Info().Watched }

// attended reports whether an operator has keys to press.
func (e *equipment) attended() bool { return e.Info().Keys != "" }

func (e *equipment) canShoot() error {
	if e.Renderer() == nil {
		return errors.New("there is no picture to save with --display none: use --display offscreen")
	}
	return nil
}

func (e *equipment) Close() {
	e.App.Close()
	e.closeSpeakers()
	e.closeDevices()
}

func (e *equipment) closeDevices() {
	if e.bike != nil {
		e.bike.Close()
	}
}
