package therapy

import "testing"

func TestAStrengthTurnsAssistanceOnAndOff(t *testing.T) {
	var s Settings
	for i, step := range []struct {
		kind         *Assist
		strength     *float64
		want         Assist
		wantStrength float64
	}{
		{new(Geometric), nil, Geometric, 1},
		{nil, new(0.5), Geometric, 0.5},
		{nil, new(0.0), NoAssist, 0},
		{nil, new(0.8), usualAssist, 0.8},
		{new(NoAssist), new(0.6), NoAssist, 0},
		{new(Learned), nil, Learned, 0.6},
		{new(Learned), new(0.0), NoAssist, 0},
	} {
		s.SetAssistance(step.kind, step.strength)
		if kind, strength := s.Assistance(); kind != step.want || strength != step.wantStrength {
			t.Errorf("step %d: %s at %g", i, kind, strength)
		}
	}
}
