package pedestrian

import (
	"fmt"
	"math"

	"pedal/behaviour/crowd"
)

// Limits on the Settings.
const (
	MaxPeople     = 2000
	maxTours      = 20
	MaxCompanions = crowd.MaxMembers
)

// Settings say how many people there are, and what they are like.
type Settings struct {
	People     int `json:"people"`     // the most at once, tour groups included
	Tours      int `json:"tours"`      // the most tour groups
	Companions int `json:"companions"` // on top of People

	// People appear within one radius of the rider, and leave beyond another.
	AppearWithin float64 `json:"appear_within_m"`
	LeaveBeyond  float64 `json:"leave_beyond_m"`

	// The probabilities of the main states, which sum to 1.
	Walk  float64 `json:"walk"`
	Phone float64 `json:"phone"`

	// The probability of stopping, each time that there is a reason to.
	Chat   float64 `json:"chat"`
	Admire float64 `json:"admire"`
	Browse float64 `json:"browse"`
	Sit    float64 `json:"sit"`
	Greet  float64 `json:"greet"`
}

// DefaultSettings make a quiet morning.
func DefaultSettings() Settings {
	return Settings{
		People: 80, Tours: 1, AppearWithin: 150, LeaveBeyond: 180,
		Walk: 0.88, Phone: 0.12, Chat: 0.06, Admire: 0.2, Browse: 0.15, Sit: 0.4, Greet: 0.3,
	}
}

// Check names the first setting that is wrong.
func (s Settings) Check() error {
	for _, limit := range []struct {
		name             string
		value, low, high float64
	}{
		{"the number of people", float64(s.People), 0, MaxPeople},
		{"the number of tours", float64(s.Tours), 0, maxTours},
		{"the number of companions", float64(s.Companions), 0, MaxCompanions},
		{"the radius to appear within (m)", s.AppearWithin, 40, 1000},
		{"the radius to leave beyond (m)", s.LeaveBeyond, 0, 2000},
		{"the probability of walk", s.Walk, 0, 1},
		{"the probability of phone", s.Phone, 0, 1},
		{"the probability of chat", s.Chat, 0, 1},
		{"the probability of admire", s.Admire, 0, 1},
		{"the probability of browse", s.Browse, 0, 1},
		{"the probability of sit", s.Sit, 0, 1},
		{"the probability of greet", s.Greet, 0, 1},
	} {
		if !(limit.value >= limit.low && limit.value <= limit.high) {
			return fmt.Errorf("%s is %g: set it between %g and %g", limit.name, limit.value, limit.low, limit.high)
		}
	}
	if sum := s.Walk + s.Phone; math.Abs(sum-1) > 1e-6 {
		return fmt.Errorf("the probabilities of walk (%g) and phone (%g) sum to %.6g: make them sum to 1", s.Walk, s.Phone, sum)
	}
	if s.LeaveBeyond <= s.AppearWithin {
		return fmt.Errorf("the radius to leave beyond (%g m) is not outside the radius to appear within (%g m), so people would leave as they came: make it the larger", s.LeaveBeyond, s.AppearWithin)
	}
	return nil
}
