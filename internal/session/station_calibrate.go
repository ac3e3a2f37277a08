package session

import (
	"crypto/rand"
	"errors"
	"slices"

	"pedal/internal/equipment"
)

// CalibrationState is how a calibration stands. It has no steps if none is under way.
type CalibrationState struct {
	ID      string // tells it from every other
	Patient string
	Steps   []equipment.CalibrationStep
}

type calibration struct {
	*equipment.Calibration                  // for the job that has engaged the station
	state                  CalibrationState // under the station's mutex
}

// BeginCalibration starts a calibration afresh, for a patient or for "".
func (s *Station) BeginCalibration(patient string) error {
	return s.WhileIdle("a calibration", func() error {
		e, err := s.ready(true, false)
		if err != nil {
			return err
		} else if e.Serial == nil && e.Wireless == nil {
			return errors.New("there is no bike to calibrate: choose one in the settings first")
		}
		begun := e.Calibrate(s.store, patient)
		s.locked(func() {
			s.calibration = &calibration{begun, CalibrationState{rand.Text(), patient, slices.Clone(begun.Steps)}}
		})
		return nil
	})
}

// Calibration is the one that was begun, if any.
func (s *Station) Calibration() (state CalibrationState) {
	s.locked(func() {
		if s.calibration != nil {
			state = s.calibration.state
		}
	})
	return state
}

// Calibrate works on the calibration with an ID, or with "" on whichever is under way.
func (s *Station) Calibrate(id string, work func(*equipment.Calibration) error) error {
	return s.WhileIdle("a calibration", func() error {
		c := s.calibration
		if c == nil || id != "" && id != c.state.ID {
			return errors.New("that calibration is over: begin another, under Equipment")
		}
		err := work(c.Calibration)
		s.locked(func() { c.state.Steps = slices.Clone(c.Steps) })
		if err == nil && c.Saved {
			s.reopen() // which puts it to use
		}
		return err
	})
}
