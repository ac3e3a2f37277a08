package console

import (
	"strings"
	"testing"

	"pedal/internal/questionnaire"
	"pedal/internal/record"
	"pedal/internal/therapy/plan"
)

func TestADueQuestionnaireIsOnTodayUntilItIsFinished(t *testing.T) {
	c := served(t)
	c.must(t, "/questionnaires/example/add", "language", "en")
	asking := plan.Protocol{Baseline: true, Training: 1, PerDay: 1, Gaps: []int{1}, Questionnaires: []plan.Questionnaire{{Name: "after-ride", Timepoint: "baseline"}}}
	if err := c.clinic.Store.AddPlan(record.Plan{Name: "Asking", Protocol: asking}); err != nil {
		t.Fatal(err)
	}
	c.must(t, "/patients", "code", "P01", "plan", "Asking")
	today := func(words string) bool {
		_, text := c.ask(t, "GET", "/?patient=P01", nil)
		return strings.Contains(text, words)
	}
	if !today("is due (baseline)") {
		t.Error("it is not due on Today")
	}
	const blank, saved = "/patients/P01/questionnaires/new", "/patients/P01/questionnaires/1"
	half := []string{"version", c.versionOn(t, blank+"?name=after-ride"), "name", "after-ride", "edition", "1", "timepoint", "baseline", "item-0", "3", "item-1", "0"}
	if refused := c.finish(t, blank, append(half, "item-2", "9")...); refused.Field != "item-2" {
		t.Errorf("an answer out of range: %+v", refused)
	}
	c.must(t, blank, half...)
	if again := c.finish(t, blank, half...); !strings.Contains(again.Message, "nothing was saved") || !today("is unfinished") {
		t.Errorf("saved twice: %+v", again)
	}
	if _, page := c.ask(t, "GET", blank+"?name=after-ride", nil); !strings.Contains(page, `<a href="`+saved+`">Open the earlier one`) {
		t.Error("a blank form does not lead to today's answers")
	}
	half[1] = c.versionOn(t, saved)
	c.must(t, saved, append(half, "item-2", "1", "item-3", "1")...)
	if stale := c.finish(t, saved+"/delete", half...); !strings.Contains(stale.Message, "another tab") {
		t.Errorf("deleted from a stale page: %+v", stale)
	}
	if all, _ := questionnaire.Responses(c.clinic.Store, "P01"); len(all) != 1 || *all[0].Scores[2].Value != 9 || today("The questionnaire") {
		t.Errorf("the responses are %+v", all)
	}
}
