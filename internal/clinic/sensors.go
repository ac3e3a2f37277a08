package clinic

import (
	"context"
	"errors"
	"io"
	"math"
	"os"
	"strings"

	"pedal/device/action"
	"pedal/device/bike"
	"pedal/device/ble"
	"pedal/device/ble/radio"
	"pedal/device/strapped"
	"pedal/internal/app"
	"pedal/internal/display"
	"pedal/internal/settings"
)

// radioCommand runs ServeRadio in a process of its own.
var radioCommand = func() []string {
	self, _ := os.Executable() // if it fails, so does starting it, and says why
	return []string{self, "bike", "radio"}
}

// ServeRadio is the Bluetooth process's whole work.
func ServeRadio(ctx context.Context, input io.Reader, output io.Writer) {
	radio.Serve(ctx, input, output)
}

// sensors are what a rider pedals, steers with and wears. Any may be absent.
type sensors struct {
	settings        settings.Settings
	serial          *bike.Bike
	wireless, strap *ble.Sensor
	devices         []app.Device
}

func openSensors(ctx context.Context, o EquipmentOptions) (*sensors, error) {
	s := &sensors{settings: o.settings}
	if err := s.open(ctx, o.notify); err != nil {
		s.closeSensors()
		return nil, err
	}
	switch s.settings.Steering {
	case settings.LeftController:
		s.devices = append(s.devices, &strapped.Controller{Hand: 0})
	case settings.RightController:
		s.devices = append(s.devices, &strapped.Controller{Hand: 1})
	}
	return s, nil
}

func (s *sensors) open(ctx context.Context, notify func(string)) (err error) {
	connect := func(name string, strap bool) (*ble.Sensor, error) {
		sensor, err := ble.Open(ctx, ble.Options{
			Name: name, Strap: strap, WheelMetres: float64(s.settings.WheelMM) / 1000, CrankMetres: s.settings.CrankMetres,
			Radio: radioCommand(), Notify: notify,
		})
		s.devices = append(s.devices, sensor)
		return sensor, err
	}
	if name, wireless := settings.Bluetooth(s.settings.Bike); wireless {
		s.wireless, err = connect(name, false)
	} else if hasBike(s.settings) {
		options := s.settings.Serial()
		options.Notify = notify
		s.serial, err = bike.Open(options)
		s.devices = append(s.devices, s.serial)
	}
	if name, worn := settings.Bluetooth(s.settings.Heart); worn && err == nil {
		s.strap, err = connect(name, true)
	}
	return err
}

func hasBike(s settings.Settings) bool {
	return s.Bike != "" && !strings.EqualFold(s.Bike, settings.Keyboard)
}

func (s *sensors) closeSensors() {
	if s.serial != nil {
		s.serial.Close()
	}
	for _, sensor := range []*ble.Sensor{s.wireless, s.strap} {
		if sensor != nil {
			sensor.Close()
		}
	}
}

// equip fits a lesson to the sensors, or says why it cannot be ridden with them.
func (e *equipment) equip(l *lesson, o RideOptions) error {
	if o.HeartCeiling != 0 {
		l.settings.HeartCeiling = o.HeartCeiling
	}
	if o.Rider != "" {
		l.settings.HeartCeiling = 0 // a simulated rider has no heart
		return nil
	}
	if o.Patient == "" && e.settings.Gain != 0 {
		l.settings.Comfort.Gain = e.settings.Gain
	}
	l.buttons = e.settings.Steering == settings.Buttons
	switch steering := e.settings.Steering; {
	case l.settings.HeartCeiling != 0 && e.strap == nil && e.wireless == nil:
		return errors.New("this ride has a ceiling on the heart rate, and nothing measures it; give --heart ble:NAME, with a name from 'pedal bike list'")
	case (steering == settings.LeftController || steering == settings.RightController) && e.Info().Kind != display.Headset:
		return errors.New("a controller can steer only with the headset; connect it, or give --steering gamepad or buttons")
	case steering == settings.Handlebar && e.wireless != nil:
		e.notify("a Bluetooth bike does not steer: use the arrow keys or a gamepad, or choose with --steering")
	}
	return l.settings.Check()
}

// BikeState is what the bike and the strap say at one moment.
type BikeState struct {
	Speed float64 `json:"speed_mps"`
	Steer float64 `json:"steer"`
	Brake float64 `json:"brake"`
	// State is none, waiting (for its first line), ok, silent or steering_broken.
	State   string   `json:"state"`
	Button  bool     `json:"button"`
	Device  string   `json:"device,omitzero"`
	Cadence *float64 `json:"cadence_rpm,omitzero"`
	Power   *float64 `json:"power_w,omitzero"`
	Heart   *float64 `json:"heart_bpm,omitzero"`
}

// bikeState may be called from any goroutine.
func (s *sensors) bikeState() BikeState {
	state, exercise := BikeState{State: "none"}, action.Exercise{}
	if s.serial != nil {
		state = serialState(s.serial.Report(), s.settings.Steering == settings.Handlebar)
	}
	if s.wireless != nil {
		now := s.wireless.Report()
		if state.State, state.Device = "silent", now.Device.String(); now.Fresh() {
			state.State, state.Speed, exercise = "ok", now.Speed, now.Exercise
		}
	}
	if s.strap != nil {
		now := s.strap.Report()
		if exercise.Heart = now.Heart; !now.Fresh() {
			exercise.Heart = action.Reading{}
		}
	}
	state.Speed, state.Steer, exercise.Cadence.Value = thousandths(state.Speed), thousandths(state.Steer), thousandths(exercise.Cadence.Value)
	state.Cadence, state.Power, state.Heart = exercise.Cadence.OrNil(), exercise.Power.OrNil(), exercise.Heart.OrNil()
	return state
}

func serialState(now bike.Report, steers bool) BikeState {
	state := BikeState{State: "ok", Device: now.Port, Speed: now.Speed, Brake: now.Brake, Button: now.Button}
	switch {
	case now.Heard.IsZero():
		state.State = "waiting"
	case !now.Fresh():
		return BikeState{State: "silent", Device: now.Port}
	case steers && now.SteeringBroken:
		state.State = "steering_broken"
	case steers:
		state.Steer = now.Steer
	}
	return state
}

func thousandths(v float64) float64 { return math.Round(v*1000) / 1000 }
