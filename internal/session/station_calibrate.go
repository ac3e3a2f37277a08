package session

import (
	"context"
	"errors"

	"pedal/internal/equipment"
)

// BeginCalibration starts a calibration afresh, for a patient or for "".
func (s *Station) BeginCalibration(patient string) error {
	return s.Idle("a calibration", func() error {
		e, err := s.ready(true, false)
		if err != nil {
			return err
		} else if e.Serial == nil && e.Wireless == nil {
			return errors.New("there is no bike to calibrate: choose one in the settings first")
		}
		s.locked(func() { s.calibration = e.Calibrate(s.store, patient) })
		return nil
	})
}

// CalibrationSteps are those of the calibration that was begun, if any.
func (s *Station) CalibrationSteps() (steps []equipment.CalibrationStep) {
	s.locked(func() {
		if s.calibration != nil {
			steps = s.calibration.Steps
		}
	})
	return steps
}

var errNoCalibration = errors.New("that calibration is over: begin another")

// TakeCalibrationStep does the step with a name, and says what it found.
func (s *Station) TakeCalibrationStep(ctx context.Context, name, answer string) (found string, err error) {
	err = s.Idle("a calibration", func() error {
		for _, step := range s.CalibrationSteps() {
			if step.Name == name {
				found, err = s.calibration.Take(ctx, step, answer)
				return err
			}
		}
		return errNoCalibration
	})
	return found, err
}

// SaveCalibration keeps what was measured, and puts it to use.
func (s *Station) SaveCalibration() error {
	return s.Idle("a calibration", func() error {
		if s.calibration == nil {
			return errNoCalibration
		}
		_, err := s.calibration.Save()
		if err == nil {
			s.reopen()
		}
		return err
	})
}
