package equipment

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"pedal/device/bike"
	"pedal/internal/record"
	"pedal/internal/settings"
	"pedal/internal/words"
	"pedal/navigation/geom"
)

// PollEvery is the interval between a bike's reports.
const PollEvery = time.Second / 50

// CalibrationStep is one thing that the operator is asked to do.
type CalibrationStep struct {
	Name    string `json:"name"`
	Prompt  string `json:"prompt"`
	Typed   bool   `json:"typed"` // it takes an answer; an empty one keeps the value
	measure func(*Calibration, context.Context) (string, error)
}

// Calibration guides an operator through a bike's steps. Any may be skipped or
// taken again, and nothing is kept until Save.
type Calibration struct {
	Steps []CalibrationStep

	store   *record.Store
	patient string
	sensors *Sensors
	values  settings.Settings
	gain    float64 // 0 until it is measured
}

// Calibrate opens the bike for a calibration, which the caller must Close. The
// gain is for a patient, or with none for rides that have no patient.
func Calibrate(ctx context.Context, store *record.Store, with Options, patient string) (*Calibration, error) {
	if patient != "" {
		if _, err := store.Patient(patient); err != nil {
			return nil, err
		}
	}
	s, err := openBike(ctx, store.Dir(), with)
	if err != nil {
		return nil, err
	}
	return s.Calibrate(store, patient), nil
}

// Calibrate uses sensors that are open. They keep their old values until they are opened again.
func (s *Sensors) Calibrate(store *record.Store, patient string) *Calibration {
	c := &Calibration{store: store, patient: patient, sensors: s, values: s.Settings}
	if s.Serial != nil && s.Settings.Steering == settings.Handlebar {
		c.Steps = []CalibrationStep{
			{Name: "centre", Prompt: "Hold the handlebar straight.", measure: holding(&c.values.Centre)},
			{Name: "left", Prompt: "Turn it to the left, as far as a rider easily can, and hold it.", measure: holding(&c.values.Left)},
			{Name: "right", Prompt: "Turn it as far to the right, and hold it.", measure: holding(&c.values.Right)},
		}
	}
	if s.Wireless != nil || s.Settings.Format == bike.Firmware {
		c.Steps = append(c.Steps, CalibrationStep{Name: "wheel_mm", Typed: true,
			Prompt: fmt.Sprintf("How many millimetres is it round the wheel? It is set to %d.", c.values.WheelMM)})
	}
	if s.Serial != nil && s.Settings.Format == bike.Firmware {
		c.Steps = append(c.Steps, CalibrationStep{Name: "magnets", Typed: true,
			Prompt: fmt.Sprintf("How many marks or magnets are on the wheel? It is set to %d.", c.values.Magnets)})
	}
	c.Steps = append(c.Steps, CalibrationStep{Name: "pace", measure: (*Calibration).measurePace,
		Prompt: "Have the rider pedal straight ahead at an easy pace, and keep it up for a few seconds."})
	return c
}

// Take does a step, once the operator says that they are ready, and says what
// it found. After an error it can be taken again.
func (c *Calibration) Take(ctx context.Context, step CalibrationStep, answer string) (string, error) {
	if !step.Typed {
		return step.measure(c, ctx)
	}
	if strings.TrimSpace(answer) == "" {
		return "Kept.", nil
	}
	return "Set.", c.values.Set(step.Name, answer)
}

// sample reads the bike for some seconds, and sorts the readings.
func (c *Calibration) sample(ctx context.Context, seconds float64) (handlebar, speeds []float64, err error) {
	if err := c.sensors.AwaitBike(ctx); err != nil {
		return nil, nil, err
	}
	Every(ctx, PollEvery, seconds, func() bool {
		if state := c.sensors.BikeState(); state.State != "silent" {
			speeds = append(speeds, state.Speed)
		}
		if c.sensors.Serial != nil {
			handlebar = append(handlebar, c.sensors.Serial.Report().Handlebar)
		}
		return true
	})
	if ctx.Err() != nil || len(speeds) == 0 {
		return nil, nil, errors.New("the bike was not heard to the end of the step; try again")
	}
	slices.Sort(handlebar)
	slices.Sort(speeds)
	return handlebar, speeds, nil
}

// AwaitBike gives a board that has just been opened the time to start.
func (s *Sensors) AwaitBike(ctx context.Context) error {
	const starting = 5 // seconds
	heard := false
	Every(ctx, PollEvery, starting, func() bool {
		state := s.BikeState().State
		heard = state == "ok" || state == "steering_broken"
		return !heard
	})
	if !heard {
		return errors.New("the bike is silent; check its cable and firmware, and the settings bike_format and baud")
	}
	return nil
}

func holding(value *float64) func(*Calibration, context.Context) (string, error) {
	return func(c *Calibration, ctx context.Context) (string, error) {
		const seconds = 0.4
		readings, _, err := c.sample(ctx, seconds)
		if err != nil {
			return "", err
		}
		*value = readings[len(readings)/2]
		if value == &c.values.Right {
			if err := c.fitDeadZone(0); err != nil {
				return "", err
			}
		}
		return fmt.Sprintf("It reads %g.", *value), nil
	}
}

// fitDeadZone covers a rider's wobble, as far as the handlebar's travel allows.
func (c *Calibration) fitDeadZone(wobble float64) error {
	const least, most = 0.03, 0.3 // of the travel to one side
	const fewestCounts = 20
	v := &c.values
	left, right := v.Left-v.Centre, v.Right-v.Centre
	travel := min(math.Abs(left), math.Abs(right))
	if left*right >= 0 || v.Format == bike.Firmware && travel < fewestCounts {
		return fmt.Errorf("left, centre and right read %g, %g and %g, so the sensor does not follow the handlebar; check that its shaft turns with it, and start again", v.Left, v.Centre, v.Right)
	}
	v.DeadZone = words.Thousandths(geom.Clamp(wobble, least*travel, most*travel))
	return nil
}

func (c *Calibration) measurePace(ctx context.Context) (string, error) {
	const (
		seconds   = 3
		easyPace  = 3.0 // m/s over the ground
		leastGain = 1   // a strong rider is held by the top speed instead
		mostGain  = 5
		stopped   = 0.1 // m/s
	)
	handlebar, speeds, err := c.sample(ctx, seconds)
	if err != nil {
		return "", err
	}
	speed, opened := speeds[len(speeds)/2], c.sensors.Settings
	if speed < stopped {
		return "", errors.New("the wheel is not turning; let them pedal for a few turns first, and check that the sensor's lamp blinks")
	}
	if c.sensors.Serial != nil || c.sensors.Wireless.Report().ByWheel {
		speed *= float64(c.values.WheelMM*opened.Magnets) / float64(opened.WheelMM*c.values.Magnets)
	}
	c.gain = math.Round(geom.Clamp(easyPace/speed, leastGain, mostGain)*10) / 10
	found := fmt.Sprintf("They pedal at %.1f m/s, so the gain is %g.", speed, c.gain)

	if len(handlebar) > 0 && c.values.Left != c.values.Right && opened.Steering == settings.Handlebar {
		outliers := len(handlebar) / 20
		if err := c.fitDeadZone(max(c.values.Centre-handlebar[outliers], handlebar[len(handlebar)-1-outliers]-c.values.Centre)); err != nil {
			return "", err
		}
		found += fmt.Sprintf(" The dead zone is %g.", c.values.DeadZone)
	}
	return found, nil
}

// Calibrated is what a calibration saved.
type Calibrated struct {
	SettingsShown
	Patient     string  `json:"patient,omitzero"`
	PatientGain float64 `json:"patient_gain,omitzero"`
}

// Save keeps the bike and its values in the settings.
func (c *Calibration) Save() (saved Calibrated, err error) {
	file, err := OpenSettings(c.store.Dir())
	if err != nil {
		return saved, err
	}
	v := c.values
	file.Bike, file.WheelMM, file.Magnets = v.Bike, v.WheelMM, v.Magnets
	file.Left, file.Centre, file.Right, file.DeadZone = v.Left, v.Centre, v.Right, v.DeadZone
	if c.gain != 0 && c.patient == "" {
		file.Gain = c.gain
	}
	if err = file.Save(); err == nil && c.gain != 0 && c.patient != "" {
		saved.Patient, saved.PatientGain = c.patient, c.gain
		err = c.store.ChangePatient(c.patient, func(p *record.Patient) error {
			p.Settings.Comfort.Gain = c.gain
			return nil
		})
	}
	saved.SettingsShown = SettingsShown{file.Path, file.Settings}
	return saved, err
}

// Close frees the bike that Calibrate opened.
func (c *Calibration) Close() { c.sensors.Close() }

// WriteText prints it for people.
func (c Calibrated) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Saved in %s. Rides now use the bike %s.\n", c.File, c.Bike)
	if c.Patient != "" {
		fmt.Fprintf(w, "The gain of %s is now %g.\n", c.Patient, c.PatientGain)
	}
}
