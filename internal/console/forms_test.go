package console

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"pedal/internal/console/web"
	"pedal/internal/scene/ride"
	"pedal/internal/scene/shop/layouts"
	"pedal/internal/testenv"
	"pedal/world/market"
)

// finish sends a form, waits for any job, and returns the refusal, if there was one.
func (c *Console) finish(t *testing.T, path string, pairs ...string) (refused web.Refusal) {
	t.Helper()
	_, text := c.post(t, path, pairs...)
	var reply web.Done
	json.Unmarshal([]byte(text), &reply)
	json.Unmarshal([]byte(text), &refused)
	if reply.Job == "" {
		return refused
	}
	var now struct {
		Done    *web.Done
		Refused *web.Refusal
	}
	testenv.Eventually(t, "the job of "+path, func() bool {
		_, text := c.ask(t, "GET", "/jobs/"+reply.Job, nil)
		json.Unmarshal([]byte(text), &now)
		return now.Refused != nil || now.Done != nil
	})
	return *cmp.Or(now.Refused, &refused)
}

func (c *Console) must(t *testing.T, path string, pairs ...string) {
	t.Helper()
	if refused := c.finish(t, path, pairs...); refused.Message != "" {
		t.Fatalf("%s %q: %s", path, pairs, refused.Message)
	}
}

func (c *Console) versionOn(t *testing.T, path string) string {
	_, text := c.ask(t, "GET", path, nil)
	return regexp.MustCompile(`name="version" value="(\w*)"`).FindStringSubmatch(text)[1]
}

func TestARefusalNamesItsInputInATherapistsWords(t *testing.T) {
	c := served(t)
	c.must(t, "/patients", "code", "P01", "plan", "Standard")
	for _, try := range []struct {
		path         string
		pairs        []string
		field, words string
	}{
		{"/patients", []string{"code", "p01"}, "code", "already a patient"},
		{"/patients", []string{"code", "P03", "cars", "some"}, "cars", "whole number"},
		{"/patients", []string{"code", "P03", "as", "swimmer"}, "", "walker or cyclist"},
		{"/rides", []string{"steering", "none"}, "steering", "not one of the choices"},
		{"/patients/P01/notes", []string{"note", " "}, "note", "blank"},
		{"/patients/P01/details", []string{"rest", "soon"}, "rest", "not a number"},
		{"/patients/P01/ladder", []string{"title-1", "x", "start-1", "inside", "noise-1", "101"}, "noise-1", "0 to 100"},
		{"/patients/P01/ladder", []string{"title-1", "x", "start-1", "inside"}, "", "never be finished"},
		{"/plans", []string{"name", "x", "training", "1", "daily", "1", "gaps", "1, soon"}, "gaps", "whole number"},
		{"/rides", []string{"people", "9999"}, "people", "9999"},
		{"/rides", []string{"rider", "anyone"}, "rider", "not one of the choices"},
		{"/rides", []string{"patient", "P01", "step", "5"}, "", "plan has moved on"},
		{"/rides", []string{"patient", "P02"}, "", "no patient"},
		{"/visits", []string{"start", "inside", "layout", "../x"}, "", "no layout"},
		{"/equipment/settings", []string{"version", c.versionOn(t, "/equipment"), "volume", "400"}, "volume", "100"},
		{"/equipment/calibration", nil, "", "no bike"},
		{"/restore", nil, "backup", "Choose a file"},
	} {
		refused := c.finish(t, try.path, try.pairs...)
		if refused.Field != try.field || !strings.Contains(refused.Message, try.words) || strings.Contains(refused.Message, "'pedal") || strings.Contains(refused.Message, " --") {
			t.Errorf("%s %q: %+v, want %q on the input %q", try.path, try.pairs, refused, try.words, try.field)
		}
	}
}

func TestAStalePageChangesNothing(t *testing.T) {
	c := served(t)
	c.must(t, "/patients", "code", "P01", "plan", "Standard")
	step := []string{"title-1", "x", "start-1", "inside", "minutes-1"}
	for _, try := range []struct {
		page, path    string
		first, second []string
	}{
		{"/patients/P01/plan", "/patients/P01/plan/steps", []string{"decision", "skip", "step", "1", "reason", "x"}, []string{"decision", "repeat", "step", "1", "reason", "y"}},
		{"/patients/P01/ladder", "/patients/P01/ladder", append(step, "1"), append(step, "2")},
		{"/equipment", "/equipment/settings", []string{"volume", "10"}, []string{"volume", "20"}},
	} {
		shown := c.versionOn(t, try.page)
		c.must(t, try.path, append(try.first, "version", shown)...)
		saved := c.versionOn(t, try.page)
		if refused := c.finish(t, try.path, append(try.second, "version", shown)...); !strings.Contains(refused.Message, "another tab") || c.versionOn(t, try.page) != saved {
			t.Errorf("%s from a stale page: %+v", try.path, refused)
		}
	}

	shown := c.versionOn(t, "/review/records")
	if _, err := c.clinic.Store.Folder().PrepareDaily(t.TempDir(), 0); err != nil {
		t.Fatal(err)
	}
	if refused := c.finish(t, "/backup/daily", "folder", t.TempDir(), "keep", "9", "version", shown); !strings.Contains(refused.Message, "another tab") {
		t.Errorf("a stale page moved the daily backups: %+v", refused)
	}
}

// liveRide is some of what the live page is told.
type liveRide struct {
	Stage      string
	WrongTurns int `json:"wrong_turns"`
	Result     *ride.Result
}

func TestARideGoesOnWhateverThePageDoes(t *testing.T) {
	c := served(t)
	c.must(t, "/patients", "code", "P01")
	c.must(t, "/rides", "patient", "P01", "phase", "train", "rider", "lost", "people", "0")
	for path, pairs := range map[string][]string{"/rides": nil, "/patients/P01/erase": {"code", "P01"}, "/equipment/reopen": nil, "/quit": nil} {
		if refused := c.finish(t, path, pairs...); !strings.Contains(refused.Message, "ride is under way") {
			t.Errorf("%s during a ride: %+v", path, refused)
		}
	}
	await := func(holds func(*liveRide) bool) (now *liveRide) {
		testenv.Eventually(t, "the ride", func() bool {
			text, _ := json.Marshal(c.clinic.Station.State(0).Live)
			return json.Unmarshal(text, &now) == nil && holds(now)
		})
		return now
	}
	obey := func(order string) (string, bool) {
		reply, text := c.ask(t, "POST", "/live/orders", strings.NewReader(order))
		return text, reply.StatusCode == 200
	}
	await(func(now *liveRide) bool { return now.Stage == "riding" })
	for _, order := range []string{`{"name": "fly"}`, `{"name": "people", "value": -1}`, `{"name": "send", "to": [1e300, 0]}`, `{"name": "sickness", "value": 21}`, `[`} {
		if text, taken := obey(order); taken {
			t.Errorf("the order %s was taken: %s", order, text)
		}
	}
	obey(`{"name": "haste", "value": 16}`)
	seen := await(func(now *liveRide) bool { return now.WrongTurns > 0 || now.Stage == "over" })
	obey(`{"name": "stop"}`)
	over := await(func(now *liveRide) bool { return now.Stage == "over" })
	if scored := *over.Result.WrongTurns; seen.Stage != "riding" || scored < seen.WrongTurns || *over.Result.Pauses != 0 {
		t.Errorf("live it showed %d wrong turns, and scored %d, with %d pauses", seen.WrongTurns, scored, *over.Result.Pauses)
	}
}

func TestALayoutWithProblemsSendsThemToTheEditor(t *testing.T) {
	c := served(t)
	broken := market.BuiltIn()
	broken.Shelves = append(broken.Shelves, broken.Shelves[0])
	if _, err := layouts.Save(c.clinic.Data, layouts.Draft{Name: "Twice", Layout: broken}); err != nil {
		t.Fatal(err)
	}
	if refused := c.finish(t, "/visits", "start", "inside", "layout", "Twice"); refused.Field != "layout" || !strings.Contains(refused.Message, "Edit layouts") {
		t.Errorf("%+v", refused)
	}
}

func TestTheEditorSaysTillAndLeavesNamesAlone(t *testing.T) {
	c := served(t)
	broken := market.BuiltIn()
	broken.Counters[0].Name = "Cheese counter"
	broken.Counters = append(broken.Counters, broken.Counters[0])
	draft, _ := json.Marshal(layouts.Draft{Layout: broken})
	if _, text := c.ask(t, "POST", "/layouts/check", strings.NewReader(string(draft))); !strings.Contains(text, `overlaps till \"Cheese counter\"`) {
		t.Error(text)
	}
}
