package equipmentpages

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"pedal/internal/console/web"
	"pedal/internal/equipment"
	"pedal/internal/session"
	"pedal/internal/words"
)

func (c *pages) calibrationRoutes() {
	c.Handle("GET /equipment/calibration", web.Shows(c.Server, "Equipment", "calibration", c.calibrationPage))
	c.Handle("POST /equipment/calibration", c.Accepts(c.beginCalibration))
	c.Handle("POST /equipment/calibration/step", c.Accepts(c.takeCalibrationStep))
	c.Handle("POST /equipment/calibration/save", c.Accepts(c.saveCalibration))
}

func (c *pages) beginCalibration(f *web.Form) (web.Done, error) {
	patient := f.Text("patient")
	return c.StartJob(f, "Opening the bike…", func(context.Context, func(string)) (web.Done, error) {
		return web.Done{Go: "/equipment/calibration"}, c.Station.BeginCalibration(patient)
	})
}

func (c *pages) calibrationPage(*http.Request) (web.Page[session.CalibrationState], error) {
	return web.Page[session.CalibrationState]{Title: "Calibrate the bike", Data: c.Station.Calibration()}, nil
}

// calibrate takes what is typed on the page, whichever button was pressed, and then does that button's work.
func (c *pages) calibrate(f *web.Form, work func(*equipment.Calibration) error) error {
	return c.Station.Calibrate(f.Text("version"), func(calibration *equipment.Calibration) error {
		for _, step := range calibration.Steps {
			if answer := f.Text(step.Name); step.Typed && f.Values.Has(step.Name) && answer != step.Answer {
				if _, err := calibration.Take(f.Context(), step, answer); err != nil {
					return web.Refusef(step.Name, "%v", err)
				}
			}
		}
		return work(calibration)
	})
}

func (c *pages) takeCalibrationStep(f *web.Form) (web.Done, error) {
	reply, name := web.Done{Stay: true}, f.Text("step")
	err := c.calibrate(f, func(calibration *equipment.Calibration) (err error) {
		if name == "" {
			return nil
		}
		i := slices.IndexFunc(calibration.Steps, func(step equipment.CalibrationStep) bool { return step.Name == name })
		if i < 0 {
			return web.Refusef("", "this calibration has no such step: reload the page")
		}
		reply.Say, err = calibration.Take(f.Context(), calibration.Steps[i], cmp.Or(f.Text(name), f.Text("answer")))
		return err
	})
	return reply, err
}

func (c *pages) saveCalibration(f *web.Form) (web.Done, error) {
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
	return web.Done{Say: "The calibration is saved, and in use. " + strings.Join(kept, " "), Go: "/equipment"}, err
}
