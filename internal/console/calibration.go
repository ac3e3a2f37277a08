package console

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"pedal/internal/equipment"
	"pedal/internal/session"
	"pedal/internal/words"
)

func (c *Console) calibrationRoutes() {
	c.handle("GET /equipment/calibration", shows("Equipment", "calibration", c.calibrationPage))
	c.handle("POST /equipment/calibration", c.accepts(c.beginCalibration))
	c.handle("POST /equipment/calibration/step", c.accepts(c.takeCalibrationStep))
	c.handle("POST /equipment/calibration/save", c.accepts(c.saveCalibration))
}

func (c *Console) beginCalibration(f *form) (done, error) {
	patient := f.text("patient")
	return c.startJob(f, "Opening the bike…", func(context.Context, func(string)) (done, error) {
		return done{Go: "/equipment/calibration"}, c.station.BeginCalibration(patient)
	})
}

func (c *Console) calibrationPage(*http.Request) (page[session.CalibrationState], error) {
	return page[session.CalibrationState]{"Calibrate the bike", c.station.Calibration()}, nil
}

// calibrate takes what is typed on the page, whichever button was pressed, and then does that button's work.
func (c *Console) calibrate(f *form, work func(*equipment.Calibration) error) error {
	return c.station.Calibrate(f.text("version"), func(calibration *equipment.Calibration) error {
		for _, step := range calibration.Steps {
			if answer := f.text(step.Name); step.Typed && f.values.Has(step.Name) && answer != step.Answer {
				if _, err := calibration.Take(f.Context(), step, answer); err != nil {
					return refusef(step.Name, "%v", err)
				}
			}
		}
		return work(calibration)
	})
}

func (c *Console) takeCalibrationStep(f *form) (done, error) {
	reply, name := done{Stay: true}, f.text("step")
	err := c.calibrate(f, func(calibration *equipment.Calibration) (err error) {
		if name == "" {
			return nil
		}
		i := slices.IndexFunc(calibration.Steps, func(step equipment.CalibrationStep) bool { return step.Name == name })
		if i < 0 {
			return refusef("", "this calibration has no such step: reload the page")
		}
		reply.Say, err = calibration.Take(f.Context(), calibration.Steps[i], cmp.Or(f.text(name), f.text("answer")))
		return err
	})
	return reply, err
}

func (c *Console) saveCalibration(f *form) (done, error) {
	var kept []string
	err := c.calibrate(f, func(calibration *equipment.Calibration) error {
		saved, err := calibration.Save()
		for _, step := range calibration.Steps {
			switch step.Name {
			case "wheel_mm":
				kept = append(kept, fmt.Sprintf("The wheel is %d mm round.", saved.WheelMM))
			case "magnets":
				kept = append(kept, "It has "+words.Counted(saved.Magnets, "mark")+".")
			}
		}
		if gain := calibration.Gain(); gain != 0 {
			kept = append(kept, fmt.Sprintf("The gain is %g.", gain))
		} else {
			kept = append(kept, "Their pace was not measured, so the gain stays as it was.")
		}
		return err
	})
	return done{Say: "The calibration is saved, and in use. " + strings.Join(kept, " "), Go: "/equipment"}, err
}
