package pedestrian

import (
	"math"
	"strings"
	"testing"
)

func TestBadSettingsAreNamed(t *testing.T) {
	if err := DefaultSettings().Check(); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(*Settings){
		"walk (0.88) and phone (0.3) sum to 1.18": func(s *Settings) { s.Phone = 0.3 },
		"leave beyond (100 m) is not outside":     func(s *Settings) { s.LeaveBeyond = 100 },
		"probability of sit is NaN":               func(s *Settings) { s.Sit = math.NaN() },
		"probability of walk is 1.5":              func(s *Settings) { s.Walk, s.Phone = 1.5, -0.5 },
		"number of people is -1":                  func(s *Settings) { s.People = -1 },
		"number of companions is 13":              func(s *Settings) { s.Companions = 13 },
	} {
		s := DefaultSettings()
		spoil(&s)
		if err := s.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
