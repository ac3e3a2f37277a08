package clinic

import (
	"cmp"
	"context"
	"errors"
	"image"
	"path/filepath"
	"strings"
	"time"

	"pedal/device/action"
	"pedal/device/latest"
	"pedal/internal/app"
	"pedal/internal/display"
	"pedal/internal/profile"
	"pedal/internal/record"
	"pedal/internal/settings"
	"pedal/internal/view"
)

// EquipmentOptions choose what a ride is seen on and ridden with. What is left
// out, and a Display of Auto, come from the data folder's settings.
type EquipmentOptions struct {
	Display display.Kind
	Eye     image.Point // pixels for each offscreen eye; zero for the default
	BikeOptions
	Sound   SoundOptions
	Profile string // a file for a trace of every frame
	// Notify is told what the operator should know as it happens. It may be
	// called from any goroutine, and may be nil.
	Notify func(line string)

	cast     view.Cast
	settings settings.Settings // all of the above, once settled
	after    []app.Device      // polled after the rest
	misses   string            // a folder for the seconds round missed frames
	measured bool
	gpuDelay time.Duration
	operated bool // by a Station, in real time whatever the display
}

func (o EquipmentOptions) notify(line string) {
	if o.Notify != nil {
		o.Notify(line)
	}
}

// BikeOptions overrule the settings of the same names.
type BikeOptions struct {
	Bike, Heart      string
	Steering         settings.Steering
	WheelMM, Magnets int
}

func openSettings(data string) (*settings.File, error) {
	folder, err := record.Folder(data)
	if err != nil {
		return nil, err
	}
	return settings.Open(folder)
}

// settled completes the options from a data folder's settings.
func (o EquipmentOptions) settled(data string) (EquipmentOptions, error) {
	file, err := openSettings(data)
	if err != nil {
		return o, err
	}
	folder, _ := record.Folder(data) // as it has just done
	o.misses = filepath.Join(folder, "profiles")
	return o.over(file.Settings)
}

func (o EquipmentOptions) over(s settings.Settings) (EquipmentOptions, error) {
	s.Bike, s.Heart, s.Steering = cmp.Or(strings.TrimSpace(o.Bike), s.Bike), cmp.Or(o.Heart, s.Heart), cmp.Or(o.Steering, s.Steering)
	s.WheelMM, s.Magnets = cmp.Or(o.WheelMM, s.WheelMM), cmp.Or(o.Magnets, s.Magnets)
	if o.Display == "" || o.Display == display.Auto {
		o.Display = display.Kind(s.Display)
	}
	o.Sound.Volume, o.settings = cmp.Or(o.Sound.Volume, &s.Volume), s
	return o, s.Check()
}

// unridden leaves the bike and the strap alone, for a scene in which nobody pedals.
func (o EquipmentOptions) unridden() EquipmentOptions {
	o.settings.Bike, o.settings.Heart, o.settings.Steering = "", "", ""
	return o
}

// equipment is a display and devices, which outlive any one ride.
type equipment struct {
	*app.App
	speakers
	*sensors
	faults   *faultWatch
	notices  *notices
	notify   func(string)
	operated bool
	live     *live // a Station's present ride or visit
}

func openEquipment(o EquipmentOptions) (*equipment, error) {
	return openEquipmentUntil(context.Background(), o)
}

// openEquipmentUntil gives up a search for Bluetooth devices when ctx ends.
func openEquipmentUntil(ctx context.Context, o EquipmentOptions) (_ *equipment, err error) {
	e := &equipment{notify: o.notify, faults: new(faultWatch), operated: o.operated}
	if e.sensors, err = openSensors(ctx, o); err != nil {
		return nil, err
	}
	e.notices = relayNotices(o.notify)
	e.App, err = app.Start(app.Options{
		Cast: o.cast, Glimpsed: o.operated, Measured: o.measured,
		Profile: profile.Options{Trace: o.Profile, Misses: o.misses, About: "Pedal " + Version},
		Devices: append(append(e.devices, o.after...), e.faults),
		Display: display.Options{
			Kind: o.Display, Eye: o.Eye, Unpaced: len(e.devices) == 0 && !o.operated && o.gpuDelay == 0, Notify: e.notices.post,
			RefreshRate: o.settings.RefreshHz, Resolution: o.settings.Resolution, GPUDelay: o.gpuDelay,
		},
	})
	if e.notices.flush(); err != nil {
		e.notices.close()
		e.closeSensors()
		return nil, err
	}
	if o.Display == display.Auto {
		o.notify("display: " + string(e.Info().Kind))
	}
	e.openSpeakers(o.Sound)
	return e, nil
}

// hurried reports whether scene time runs as fast as it can.
func (e *equipment) hurried() bool { return len(e.devices) == 0 && !e.Info().Watched && !e.operated }

// attended reports whether an operator has keys to press.
func (e *equipment) attended() bool { return e.Info().Keys != "" || e.operated }

func (e *equipment) canShoot() error {
	if e.Renderer() == nil {
		return errors.New("there is no picture to save with --display none: use --display offscreen")
	}
	return nil
}

// EquipmentState is how all the equipment stands at one moment.
type EquipmentState struct {
	Display display.Kind `json:"display"`
	Headset string       `json:"headset"` // none, ok, away or tracking_lost
	Bike    BikeState    `json:"bike"`
}

// state may be called from any goroutine.
func (e *equipment) state() EquipmentState {
	state := EquipmentState{Display: e.Info().Kind, Headset: "ok", Bike: e.bikeState()}
	switch faults := e.faults.Get(); {
	case state.Display != display.Headset:
		state.Headset = "none"
	case faults&action.HeadsetAway != 0:
		state.Headset = "away"
	case faults&action.TrackingLost != 0:
		state.Headset = "tracking_lost"
	}
	return state
}

func (e *equipment) Close() {
	e.App.Close()
	e.notices.close()
	e.closeSpeakers()
	e.closeSensors()
}

// faultWatch keeps the faults of the latest frame.
type faultWatch struct{ latest.Value[action.Faults] }

func (w *faultWatch) Poll(input *action.State) { w.Offer(&input.Faults) }
