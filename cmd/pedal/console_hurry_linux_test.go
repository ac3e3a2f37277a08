package main

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"pedal/device/bike"
	"pedal/internal/equipment"
	"pedal/internal/record"
	"pedal/internal/scene/shop/exposure"
	"pedal/internal/testenv"
	"pedal/internal/testenv/browser"
	"pedal/internal/therapy"
)

// hurried is a therapist who clicks twice, and does not wait.
type hurried struct {
	*browser.Tab
	t       *testing.T
	console *runningConsole
}

// hurry opens a console with the patients P01 and P02, and a plan for the first.
func hurry(t *testing.T, args ...string) *hurried {
	h := &hurried{browser.Start(t), t, openConsole(t, args...)}
	h.run("patient add P01", "patient add P02", "plan new Usual", "plan give Usual P01")
	return h
}

func (h *hurried) run(commands ...string) (output string) {
	h.t.Helper()
	for _, command := range commands {
		output = program(h.t, h.console.data, strings.Fields(command)...).succeeds()
	}
	return output
}

func (h *hurried) visit(page string) { h.Open(h.console.at(page)) }

func (h *hurried) text() string { return browser.Eval[string](h.Tab, "document.body.innerText") }

// sees is See for a page that is busy.
func (h *hurried) sees(words string) {
	h.t.Helper()
	h.Until(fmt.Sprintf("document.body.innerText.includes(%q)", words))
}

func (h *hurried) lacks(unwanted ...string) {
	h.t.Helper()
	text := h.text()
	for _, words := range unwanted {
		if strings.Contains(text, words) {
			h.t.Errorf("the page shows %q:\n%s", words, text)
		}
	}
}

// hold keeps the page's posts from going, as a slow computer would, until release is called.
func (h *hurried) hold() (release func()) {
	browser.Eval[bool](h.Tab, `{
		const gate = new Promise((open) => window.release = open), send = fetch;
		window.fetch = async (address, options) => (options?.method && await gate, send(address, options));
	}; true`)
	return func() { browser.Eval[bool](h.Tab, "release(), true") }
}

// enter types into an input, busy or not, and presses Enter.
func (h *hurried) enter(selector, text string) {
	browser.Eval[bool](h.Tab, fmt.Sprintf("document.querySelector(%q).select(), true", selector))
	h.Press(text + kb.Enter)
}

type patientShown struct {
	record.Patient
	Notes []record.Note
}

func (h *hurried) patient(code string) patientShown {
	return decoded[patientShown](h.t, h.run("patient show --json "+code))
}

func TestADoubleClickAnswersOnceAndLiveTellsTheTruth(t *testing.T) {
	t.Parallel()
	h := hurry(t)
	h.visit("/?patient=P01")
	h.Click("Start")
	x, y := h.Middle("They can read it")
	sight := h.console.live()
	// Two separate clicks, the second as soon as the next question is under the pointer.
	browser.Eval[bool](h.Tab, `new MutationObserver((_, self) => (self.disconnect(), document.querySelector("#answers button").click()))
		.observe(document.querySelector("#answers"), {childList: true}), true`)
	h.ClickAt(x, y)
	h.Box("They can hear")
	h.ClickAgain(x, y)
	if h.console.takes(therapy.Order{Name: therapy.Answer, Key: "Enter", Session: sight.ID, Revision: sight.Revision}) {
		t.Error("an answer about sight was taken for the hearing check")
	}
	eventually(t, "ran on", func() bool { return h.console.live().Frames > sight.Frames+180 })
	if now := h.console.live(); now.Question != "hearing" {
		t.Fatalf("after a double click the ride is %s, and asks %q", now.Stage, now.Question)
	}
	h.Click("They can hear")
	h.See("Space or F9 pauses")

	// A note outlives its page, and stays with its ride.
	h.Fill("A note", "Hummed a tune")
	h.Click("Patients")
	h.See("Not saved: a note on P01")
	h.Click("Stop")
	h.Click("End it")
	h.Click("Live")
	h.See("You stopped it", "is not saved yet")
	h.visit("/?patient=P02")
	h.Click("Live")
	h.See("Nobody is riding")
	h.Click("Not saved")
	x, y = h.Middle("Save note")
	h.ClickAt(x, y)
	h.ClickAgain(x, y)
	h.See("The note is saved.")
	h.lacks("Not saved", "not saved yet")
	if notes := h.patient("P01").Notes; len(notes) != 1 || notes[0].Text != "Hummed a tune" || notes[0].Ride != sight.ID {
		t.Errorf("the notes are %+v", notes)
	}

	h.visit("/?patient=P02")
	h.Click("Another ride")
	h.Click("Start this ride")
	h.See("Space or F9 pauses")
	if h.console.takes(therapy.Order{Name: therapy.Stop, Session: sight.ID}) || !h.console.takes(therapy.Order{Name: therapy.Pause, Session: sight.ID}) {
		t.Error("an earlier ride's page must be able to pause this one, and not to stop it")
	}
	h.Click("Go on")
	h.See("Space or F9 pauses")

	h.console.Process.Signal(syscall.SIGSTOP)
	h.See("nothing here is up to date")
	h.console.Process.Signal(syscall.SIGCONT)
	h.See("Space or F9 pauses")
	h.console.Process.Kill()
	h.See("nothing here is up to date")
	h.lacks("Riding")
	h.Until(`![...document.querySelectorAll(".good")].some((node) => node.checkVisibility())`)
	h.Judge("live-gone")
}

func TestAStaleStartBeginsNothing(t *testing.T) {
	t.Parallel()
	h := hurry(t)
	h.run("plan new Direct --practice=false --from Station", "ladder give P01")
	h.visit("/?patient=P01")
	h.See("Practice")
	h.run("plan give Direct P01") // whose first step has the same number
	h.Click("Start")
	h.See("has moved on")
	h.Reload()
	h.See("Training 1")

	other := h.Another()
	other.Open(h.console.at("/patients/P01/ladder"))
	other.Fill("Crowd, step 1", "90")
	other.Click("Today")
	other.Click("Not saved")
	other.Click("Remove, step 2")
	other.Reload()
	other.Click("Save the ladder")
	other.See("The ladder is saved.")
	if steps := decoded[struct{ Steps []exposure.Exposure }](t, h.run("ladder show --json P01")).Steps; len(steps) != 7 || steps[0].Crowd != 90 {
		t.Errorf("the draft of a ladder was saved as %+v", steps)
	}
	h.Front()
	h.Click("Start the visit")
	h.See("has moved on")
	if now := h.console.state().Live; now != nil {
		t.Errorf("it started %q", now.Title)
	}

	h.Reload()
	h.Choose("Next step", "3. Two things on a quiet morning")
	h.Click("Their ladder")
	x, y := h.Middle("Add a step")
	h.ClickAt(x, y)
	browser.Eval[bool](h.Tab, `document.querySelector("#add").dispatchEvent(new MouseEvent("click", {detail: 2, bubbles: true}))`)
	if steps := browser.Eval[int](h.Tab, `document.querySelector("#rungs").rows.length`); steps != 8 {
		t.Errorf("a double click made %d steps of 7", steps)
	}
	browser.Eval[bool](h.Tab, "setTimeout(() => history.back()), true")
	h.See("Next step")
	if step := h.Value("Next step"); step != "1" {
		t.Errorf("Back offers step %s as the next", step)
	}
}

func TestQuickEditsAreAllSavedAndTypedOnesAreKept(t *testing.T) {
	t.Parallel()
	h := hurry(t)
	h.visit("/patients/P01/details")
	h.Fill("Name", "Ada")
	h.Click("They consent")
	h.Click("What is next")
	h.See("Not saved: P01")
	h.run("patient set P01 --group Elsewhere")
	h.Click("Not saved")
	h.See("is not saved yet")
	h.Judge("details-draft")
	release := h.hold()
	h.enter("[name=heart]", "120")
	h.enter("[name=rest]", "12")
	release()
	h.See("Saved.")
	h.lacks("another tab", "not saved yet")
	if p := h.patient("P01"); p.Name != "Ada" || !p.Consents() || p.Group != "Elsewhere" || p.Settings.HeartCeiling != 120 || p.Settings.RestAfter != 12 {
		t.Errorf("the record is %+v", p.Patient)
	}
	h.Fill("Name", "Wrong")
	h.run("patient set P01 --name Adele")
	for range 2 {
		h.Reload()
		h.See("It would replace what has been saved since", "Name Adele")
	}
	h.Click("Discard it")
	if name := h.Value("Name"); name != "Adele" {
		t.Errorf("after discarding a draft, the name is %q", name)
	}

	h.visit("/towns/town?town=&patient=P01")
	h.See("None yet")
	h.Fill("Click a building", "Bakery"+kb.Enter)
	h.Choose("Walls", "yellow")
	x, y := h.Middle("Paint it")
	release = h.hold()
	h.ClickAt(x, y)
	h.ClickAt(x, y)
	h.enter("#rename input", "First")
	h.enter("#find-building", "Station")
	h.enter("#rename input", "Second")
	release()
	h.See("Painted: walls yellow", "Named: First", "Named: Second")
	h.Until(`document.querySelectorAll("#landmarks li").length === 3`)

	// The first Undo changes the number of the second.
	release = h.hold()
	for _, edit := range []string{"Painted", "Named: First"} {
		browser.Eval[bool](h.Tab, fmt.Sprintf(`document.querySelector("[aria-label^='Undo: %s']").click(), document.querySelector("dialog[open] .primary").click(), true`, edit))
		h.Until(`!document.querySelector("dialog[aria-label]")`)
	}
	release()
	h.Until(`settled() && document.querySelectorAll("#landmarks li").length === 1`)
	h.See("Named: Second")
	h.lacks("another tab")

	// The drafts of an erased patient must not pass to the next with that code.
	h.visit("/patients/P02/history")
	h.Fill("A new note", "Lives at the mill")
	h.Click("Patients")
	h.See("Not saved: P02")
	h.run("patient erase P02 --yes", "patient add P02")
	h.visit("/patients/P02/history")
	if note := h.Value("A new note"); note != "" {
		t.Errorf("the new P02 has the draft %q", note)
	}
}

func TestCalibrationSavesWhatThePageShows(t *testing.T) {
	t.Parallel()
	simulator, err := bike.Simulate(bike.Simulation{Speed: 1.5})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	go simulator.Run(ctx)
	h := hurry(t, "--bike", simulator.Port)
	h.visit("/equipment")
	h.See("Bike ready")
	h.Choose("For", "P01")
	h.Click("Calibrate")
	h.See("5.4 km/h")
	h.Click("$.steps li:last-child button")
	h.See("1.5 m/s, so the gain is 2.")
	h.Fill("How many marks", "2"+kb.Enter)
	h.See("so the gain is 4.")
	h.Fill("How many millimetres", "7")
	h.Click("Save the calibration")
	h.See("The distance round the wheel cannot be")
	h.Reload()
	h.See("so the gain is 4.")
	h.Fill("How many millimetres", "4210") // and Set is not pressed
	h.Judge("calibration-typed")
	h.Click("Save the calibration")
	h.See("The calibration is saved", "4210 mm", "The gain is 2.", "Bike ready")
	saved, err := equipment.ChangeSettings(h.console.data)
	if gain := h.patient("P01").Settings.Comfort.Gain; err != nil || saved.WheelMM != 4210 || saved.Magnets != 2 || gain != 2 {
		t.Errorf("it saved %+v and the gain %g (%v)", saved, gain, err)
	}

	h.Click("Calibrate")
	h.Click("$.steps li:first-child button")
	h.See("It reads")
	h.Click("Save the calibration")
	h.See("has not been measured to the left or to the right")
	other := h.Another()
	other.Open(h.console.at("/equipment"))
	other.See("Bike ready")
	other.Choose("For", "P02")
	other.Click("Calibrate")
	other.See("for P02")
	h.Front()
	h.Click("Save the calibration")
	h.See("That calibration is over")
}

func TestASlowSearchAndFetchKeepToTheirWords(t *testing.T) {
	t.Parallel()
	h := hurry(t)
	asked, abandoned, fetched := make(chan bool, 2), make(chan bool, 1), make(chan bool)
	h.console.maps.Next("/search", func(_ http.ResponseWriter, r *http.Request) {
		asked <- true
		<-r.Context().Done()
		abandoned <- true
	})
	h.console.maps.Next("/api/interpreter", func(w http.ResponseWriter, r *http.Request) {
		asked <- true
		select {
		case <-fetched:
			http.ServeFile(w, r, testenv.LaneMap())
		case <-r.Context().Done():
		}
	})
	h.visit("/towns")
	h.Click("I agree")
	h.Fill("Place", "Far away"+kb.Enter)
	testenv.Wait(t, "searched", func() { <-asked })
	h.Fill("Place", "Short Lane")
	testenv.Wait(t, "gave up the first search", func() { <-abandoned })
	h.lacks("Searching")
	h.Press(kb.Enter)
	h.Click("Fetch the map")
	testenv.Wait(t, "began to fetch", func() { <-asked })
	h.Reload()
	h.Until(`document.querySelector("#fetch .working")`)
	h.sees("Cancel")
	close(fetched)
	h.See("Short Lane is ready", "Junctions")
}

func TestFaultsReachThePageInPlainWords(t *testing.T) {
	t.Parallel()
	h := hurry(t)
	data := h.console.data
	check := func(page, words string) {
		t.Helper()
		h.visit(page)
		h.See(words)
		h.lacks(data, "SQL", "no such", "toml", "wheel_mm", "pedal ", " --", "invalid character")
	}
	spoil := func(name, content string) {
		if err := os.WriteFile(filepath.Join(data, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	h.run("town keep Ours")
	spoil("towns/Ours.town.streets", "{ not")
	check("/towns/town?town=Ours", "“Ours”")
	spoil("towns/Ours.town", "not a town")
	check("/towns/town?town=Ours", "“Ours”")
	spoil("settings.toml", "wheel_mm = [")
	check("/equipment", "settings cannot be read, at line 1")
	h.visit("/")
	h.Click("Look for it again")
	h.See("settings cannot be read")
	h.lacks(data, "wheel_mm")

	records, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: filepath.Join(data, "records.db")}).String())
	if err == nil {
		defer records.Close()
		_, err = records.Exec("DROP TABLE notes")
	}
	if err != nil {
		t.Fatal(err)
	}
	check("/patients/P01/history", "restore a backup")
}

func TestEveryPageFitsALaptopAt125Percent(t *testing.T) {
	t.Parallel()
	h := hurry(t)
	const code = "STUDY-2026-P0003"
	program(t, h.console.data, "patient", "add", code, "--name", "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh, Maximiliana", "--group", "Intervention arm").succeeds()
	h.run("plan new Direct --practice=false --from Station", "plan give Direct "+code, "ladder give "+code,
		"ride --patient "+code+" --rider forgetful --display none --seconds 20", "shop --patient "+code+" --script basket --display none --seconds 2")
	h.ScaleUp()
	h.visit("/?rider=lost&patient=" + code)
	h.Click("Start")
	h.Click("Pause") // the top bar is fullest with a ride under way
	h.See("Go on")
	for _, page := range []string{
		"/live", "/?patient=@", "/patients", "/plans", "/patients/@/plan", "/patients/@/cues", "/patients/@/card", "/patients/@/history", "/patients/@/ladder", "/patients/@/fears", "/patients/@/details",
		"/patients/@/person", "/patients/@/goals", "/patients/@/adverse",
		"/towns", "/towns/town?tab=about&patient=@", "/routes?patient=@", "/supermarket", "/layouts", "/layouts/edit",
		"/review?patient=@", "/review/curve?patient=@", "/review/report?patient=@", "/review/records", "/equipment",
	} {
		h.visit(strings.Replace(page, "@", code, 1))
		h.See("Go on")
		path, _, _ := strings.Cut(page, "?")
		h.Fits("narrow" + strings.NewReplacer("/@", "", "/", "-").Replace(path))
	}
}
