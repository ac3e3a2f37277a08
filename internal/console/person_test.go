package console

import (
	"strings"
	"testing"

	"pedal/internal/person"
	"pedal/internal/record/consent"
)

func TestASecondTabUndoesNothingOfThePerson(t *testing.T) {
	c := served(t)
	c.must(t, "/patients", "code", "P01", "consent", "on")
	c.must(t, "/fields", "name", "MoCA", "kind", "number", "min", "0", "max", "30")
	c.must(t, "/patients/P01/goals", "words", "Walk home")
	c.must(t, "/patients/P01/adverse", "what", "Fell", "severity", "mild")
	for page, form := range map[string][]string{
		"/patients/P01/person": {"/patients/P01/person", "born", "1948"},
		"/fields":              {"/fields/change", "name", "MoCA", "kind", "number", "max", "31"},
		"/patients/P01/goals":  {"/patients/P01/goals/1/words", "words", "Walk to the shop"},
		"/adverse/1":           {"/adverse/1", "what", "Fell", "severity", "severe"},
	} {
		pairs := append(form[1:], "version", c.versionOn(t, page))
		c.must(t, form[0], pairs...)
		if refused := c.finish(t, form[0], pairs...); !strings.Contains(refused.Message, "another tab") {
			t.Errorf("%s took a stale form: %+v", form[0], refused)
		}
	}
	if refused := c.finish(t, "/patients/P01/values", "field", "MoCA", "value", "32"); refused.Field != "value" {
		t.Errorf("a value out of range: %+v", refused)
	}
	c.must(t, "/patients/P01/goals/1/ratings", "patient", "4", "carer", "5")
	if _, said := c.post(t, "/patients/P01/goals/1/ratings", "patient", "9", "carer", "5"); !strings.Contains(said, "is 9, in place of 4") || strings.Contains(said, "carer") {
		t.Errorf("a second rating of the day: %s", said)
	}

	// The one tick under Details shows exports, and saving it as it was leaves studies alone.
	if err := c.clinic.Store.SetConsent("P01", false, "", consent.Studies); err != nil {
		t.Fatal(err)
	}
	if _, page := c.ask(t, "GET", "/patients/P01/details", nil); !strings.Contains(page, "checked> They consent to exports</label>") {
		t.Error("the tick does not stand for exports alone")
	}
	c.must(t, "/patients/P01/details", "version", c.versionOn(t, "/patients/P01/details"), "consent", "on",
		"language", "en", "recovery", "repeat", "rest", "5", "acceleration", "1", "turn", "30", "gain", "1")
	if now, err := person.ConsentsOf(c.clinic.Store, "P01"); err != nil || now.Given[consent.Studies] || !now.Given[consent.Exports] {
		t.Errorf("%+v, %v", now, err)
	}
}
