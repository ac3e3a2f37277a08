//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"
)

// A wayHome is a route of a few hundred metres, to a building that is marked as home.
type wayHome struct {
	realTown
	from, home string
}

var waysHome = []wayHome{{densest, routeFrom, "10 Saint Bride Street"}, {wholeTown, "Biblioteca Malatestiana", "Caasa Vittorio"}}

// helpingOn is the least that it takes to help a patient into the headset, once they are chosen on Today.
const helpingOn = 10 * time.Second

// waits are one patient's, in seconds.
type waits struct {
	town, how, code     string
	atOnce, later, next []float64
}

// patientsStart times what a therapist waits for: a planned ride, with a home, speech and the records.
func (b *runner) patientsStart(w io.Writer) {
	heading(w, "Seconds from Start, median of three", "Pressed as Today appears, with the scenery cached", "Pressed 10 s later, with none cached", "Their next ride")
	var rows []*waits
	if old := b.earlier(); old != nil {
		rows = old.timePatients("the release")
	}
	rows = slices.Concat(rows, b.timePatients("by bicycle"), b.timePatients("on foot", "--as", "walker"))
	slices.SortStableFunc(rows, func(a, b *waits) int { return strings.Compare(a.town, b.town) })
	for _, r := range rows {
		fmt.Fprintf(w, "| %s, %s | %.2f | %.2f | %.2f |\n", r.town, r.how, median(r.atOnce), median(r.later), median(r.next))
	}
}

// timePatients has a patient in each town take turns, so that none finds their own town still open.
func (b *runner) timePatients(how string, travel ...string) (rows []*waits) {
	const rounds = 3
	pedal[struct{}](b, drawingNothing, "plan", "new", "Timed", "--practice=false")
	for _, way := range waysHome {
		code, town := strings.ReplaceAll(way.name+" "+how, " ", "-"), b.town(way.realTown)
		b.output(drawingNothing, append([]string{"patient", "add", code}, travel...)...)
		b.output(drawingNothing, "landmark", "home", way.home, "--patient", code, "--town", town)
		b.output(drawingNothing, "plan", "give", "Timed", code, "--town", town, "--from", way.from)
		rows = append(rows, &waits{town: way.name, how: how, code: code})
	}
	c := b.openConsole(b.caching(how))
	defer c.close()
	for range rounds {
		check(os.RemoveAll(b.cacheOf(how)))
		for _, r := range rows {
			r.later = append(r.later, c.timeStart(r.code, helpingOn))
			r.next = append(r.next, c.timeStart(r.code, 0))
		}
		for _, r := range rows {
			r.atOnce = append(r.atOnce, c.timeStart(r.code, 0))
		}
	}
	return rows
}

// timeStart opens Today, rests, and gives the seconds from Start to the ride's first frame. It then stops the ride.
func (c *console) timeStart(code string, rest time.Duration) float64 {
	must(c.ask("GET", "/?patient="+code, "", nil))
	time.Sleep(rest)
	began := time.Now()
	check(c.post("/rides", url.Values{"patient": {code}, "rider": {"perfect"}}))
	for stage := "loading"; stage == "loading"; time.Sleep(pollEvery) {
		var state struct{ Live struct{ Stage string } }
		check(json.Unmarshal(must(c.ask("GET", "/live/state", "", nil)), &state))
		stage = state.Live.Stage
	}
	seconds := time.Since(began).Seconds()
	c.watch(0, nil)
	return seconds
}
