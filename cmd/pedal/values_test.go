package main

import (
	"strings"
	"testing"

	"pedal/internal/patients"
	"pedal/internal/therapy"
	"pedal/navigation/route"
)

func TestFlagsAreReadAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	v := village{t, t.TempDir()}
	v.do("patient add A")
	set := decoded[patients.Details](t, v.do("patient set A --json --as Walker --steering FREE --walking-speed 1,5 --vignette 0,125"))
	if s := set.Settings; set.As != route.Walker || s.Steering != therapy.Free || s.WalkingSpeed != 1.5 || s.Comfort.Vignette != 0.125 {
		t.Errorf("the settings are %+v", s)
	}
	for typed, advice := range map[string]string{
		"patient set A --cars 2.5": "a whole number", "patient set A --no-steps=yes": "true or false", "patient set A --gain fast": "a number",
		"bench routes --length 1,000": "a number", "plan new P --gaps 1;7": "such as 1,7", "patient list --seed -1": "0 or more",
	} {
		p := v.run(typed)
		p.start().Wait()
		if said := p.stderr.String(); p.ProcessState.ExitCode() != 2 || !strings.Contains(said, advice) || strings.Contains(said, "strconv") {
			t.Errorf("%s: %v: %s", typed, p.ProcessState, said)
		}
	}
}
