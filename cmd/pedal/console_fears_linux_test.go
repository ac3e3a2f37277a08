package main

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"pedal/internal/scene/shop"
)

// testAFear goes on from a ladder of short steps that P1 has not yet begun. The next session will have an id.
func (d *desk) testAFear(t *testing.T, id int64) {
	const prediction = "They will all <stare>"
	c := d.console
	d.visit("/patients/P1/ladder")
	d.Choose("A step is passed on", "how likely their fear seems afterwards")
	d.Choose("Task, step 1", "Gaze")
	d.Click("Save the ladder")
	d.See("The ladder is saved.", "which their ladder needs")
	d.visit("/supermarket")
	d.Choose("Patient", "P1")
	d.Click("A fear to test")
	d.Fill("What do they fear will happen?", prediction)
	d.Reload()
	d.See("is not saved yet")
	d.visit("/?patient=P1") // the draft is the patient's, on either page
	d.See("is not saved yet")
	d.Reload()
	d.See("is not saved yet")
	d.Click("Start the visit")
	d.See("The likelihood before the visit is missing")
	d.Fill("How likely is it, 0 to 100%?", "80")
	d.Fill("Which defence will they drop?", "rushing")
	d.Judge("today-fear")
	d.Click("Start the visit")
	c.await("the visit ended", func(now liveState) bool { return now.ID == id && now.Visit.Ending })
	d.Click("Count as done: hold someone's gaze")
	d.See("The task counts as done.", "rated 80% likely", "rushing", prediction)
	d.Until(`fetch("/live/state?track=0").then((reply) => reply.json()).then(({live}) => window.mapped = live.staff?.length > 0), window.mapped`)
	d.Until(`!document.querySelector("[data-order=task_done]").checkVisibility()`)
	d.Judge("live-task")
	d.Fill("Distress, 0 to 100", "70")
	d.Press(kb.Enter)
	d.See("Not passed: no fear has been rated afterwards")
	d.Judge("live-fear")

	d.Click("Record what happened")
	d.Fill("What happened?", "Nobody looked.")
	d.Choose("Did it come true?", "Partly")
	d.Fill("How likely now, %?", "25")
	d.Fill("What will they try in a real shop?", "Buy bread on Saturday.")
	d.Reload()
	d.See("is not saved yet")
	d.Click("Save")
	d.See("The fear is saved.", "Passed.", "80% to 25%", prediction)
	if answer := d.Value("Did it come true?"); answer != "partly" {
		t.Errorf("it came true: %q", answer)
	}
	d.Judge("fears")
	if now := decoded[shop.LadderProgress](t, program(t, c.data, "ladder", "show", "P1", "--json").succeeds()); now.Next != 2 {
		t.Errorf("the ladder is %+v", now)
	}
	program(t, c.data, "fear", "record", fmt.Sprint(id), "--learned", "Typed elsewhere").succeeds()
	d.Click("Save")
	d.See("changed in another tab")
	d.Click("Their sheet")
	d.Until(`document.querySelector("iframe")?.contentDocument.body?.innerText.includes("Buy bread on Saturday.")`)
	d.Judge("sheet")
}
