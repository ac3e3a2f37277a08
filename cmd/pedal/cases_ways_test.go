package main

import (
	"math"
	"slices"
	"testing"

	"pedal/internal/scene/ride"
	"pedal/internal/testenv"
)

// scriptedRoute is 'route --json' by the names that scripts rely on.
type scriptedRoute struct {
	As         string   `json:"as"`
	Length     float64  `json:"length_m"`
	Steps      *float64 `json:"steps_m"`
	Key        string   `json:"route_key"`
	Path       [][2]float64
	Directions []struct {
		Turn string `json:"turn"`
		Exit int    `json:"exit"`
	} `json:"directions"`
	Crossings []struct {
		Along float64    `json:"along_m"`
		At    [2]float64 `json:"at"`
		Kind  string     `json:"kind"`
	} `json:"crossings"`
	Warnings []struct {
		Kind  string   `json:"kind"`
		Along *float64 `json:"along_m"`
		Text  string   `json:"text"`
	} `json:"warnings"`
}

func (r scriptedRoute) warnsOf(kind string) bool {
	for _, w := range r.Warnings {
		if w.Kind == kind && w.Along != nil && w.Text != "" {
			return true
		}
	}
	return false
}

func (v village) route(words string, more ...string) scriptedRoute {
	v.t.Helper()
	return decoded[scriptedRoute](v.t, v.do("route --json "+words, more...))
}

// follows checks that the perfect rider arrives with no wrong turn.
func (v village) follows(as, journey string, more ...string) {
	v.t.Helper()
	got := decoded[ride.Result](v.t, v.do("ride --json --rider perfect --display none --people 0 --phase evaluate --as "+as+" "+journey, more...))
	if !*got.Arrived || *got.WrongTurns != 0 || string(got.As) != as {
		v.t.Errorf("%s %q, as a %s: arrived %v, with %d wrong turns, as a %s", journey, more, as, *got.Arrived, *got.WrongTurns, got.As)
	}
}

func forEachTraveller(t *testing.T, test func(v village, as string)) {
	t.Parallel()
	for _, as := range []string{"walker", "cyclist"} {
		t.Run(as, func(t *testing.T) { test(village{t, t.TempDir()}, as) })
	}
}

func TestAClosedWayIsNeverTaken(t *testing.T) {
	forEachTraveller(t, func(v village, as string) {
		for _, file := range []string{"locked-gate.osm", "foot-no.osm", "motorroad.osm"} {
			if r := v.route("--from Start --to End --as "+as+" --town", fileCase(file)); math.Abs(r.Length-571) > 30 || r.As != as {
				v.t.Errorf("%s: %.0f m as a %s, want about 571 m by Long Way", file, r.Length, r.As)
			}
		}
	})
}

func TestARoundaboutIsOneInstruction(t *testing.T) {
	const middle = 8.0 // longitude
	forEachTraveller(t, func(v village, as string) {
		for _, file := range []string{fileCase("roundabout-12.osm"), fileCase("roundabout-25.osm")} {
			r := v.route("--from South --to North --as "+as+" --town", file)
			if d := r.Directions; len(d) != 1 || d[0].Turn != "roundabout" || d[0].Exit != 2 {
				v.t.Errorf("%s: the directions are %+v", file, d)
			}
			if as == "cyclist" && slices.ContainsFunc(r.Path, func(p [2]float64) bool { return p[0] < middle }) {
				v.t.Errorf("%s: going north, they pass west of the middle, against the traffic", file)
			}
			v.follows(as, "--from South --to North --town", file)
		}
		lawful := decoded[ride.Result](v.t, v.do("score --json --from South --to North --as "+as+" --town", fileCase("roundabout-25.osm"), fileCase("roundabout-lawful.gpx")))
		if !*lawful.Arrived || *lawful.WrongTurns != 0 || string(lawful.As) != as {
			v.t.Errorf("the lawful way round: arrived %v, with %d wrong turns, as a %s", *lawful.Arrived, *lawful.WrongTurns, lawful.As)
		}
	})
}

func TestThePerfectRiderArrivesAmongStackedTunnels(t *testing.T) {
	file := testenv.Data(t, "tunnels/stacked.osm.pbf")[0]
	forEachTraveller(t, func(v village, as string) {
		v.follows(as, "--from 43.7342962,7.4196441 --to 43.7368076,7.419549 --town", file)
	})
}

func TestAMapWithNoPavementsGivesASensibleWalk(t *testing.T) {
	t.Parallel()
	v, file := village{t, t.TempDir()}, fileCase("no-pavements.osm")
	r := v.route("--from Start --to End --as walker --town", file)
	if r.Length < 260 || r.Length > 300 || len(r.Directions) != 1 || r.Directions[0].Turn != "left" || !r.warnsOf("no_pavement") {
		t.Errorf("%.0f m, with the directions %+v and the warnings %+v", r.Length, r.Directions, r.Warnings)
	}
	if len(r.Crossings) == 0 || len(r.Crossings) > 2 {
		t.Errorf("two roads lie between the doors, and it crosses at %+v", r.Crossings)
	}
	for _, c := range r.Crossings {
		if c.Kind != "unmarked" || c.Along > r.Length || math.Abs(c.At[0]-8)+math.Abs(c.At[1]-50) > 0.01 {
			t.Errorf("the crossing is %+v", c)
		}
	}
	const metresPerDegree = 111229
	if aside := math.Abs(r.Path[60][1]-50) * metresPerDegree; aside < 2 {
		t.Errorf("they walk %.1f m from the middle of Main Road", aside)
	}
	v.follows("walker", "--from Start --to End --town", file)
}

func TestStepsAreTakenOnlyByThoseWhoCan(t *testing.T) {
	t.Parallel()
	v := newHillside(t)
	const journey = "--town Hillside --from Start --to End "
	v.do("patient add A --as walker --no-steps")
	if r := v.route(journey + "--as walker"); r.Length > 150 || *r.Steps < 45 || *r.Steps > 65 || !r.warnsOf("steps") {
		t.Errorf("by the steps: %.0f m, %.0f m of steps, and the warnings %+v", r.Length, *r.Steps, r.Warnings)
	}
	for how, as := range map[string]string{"": "cyclist", "--as walker --no-steps": "walker", "--patient A": "walker", "--patient A --as cyclist": "cyclist"} {
		if r := v.route(journey + how); r.Length < 400 || *r.Steps != 0 || r.As != as || r.Crossings == nil || r.Warnings == nil {
			t.Errorf("%q: %.0f m as a %s, with %.0f m of steps", how, r.Length, r.As, *r.Steps)
		}
	}
}

func TestAHomeThatOnlyStepsReachSaysSo(t *testing.T) {
	t.Parallel()
	v := newHillside(t)
	v.do("patient add A --as walker")
	v.do("landmark home --town Hillside --patient A Cottage")
	v.do("plan give Usual A --town Hillside --from Start")
	v.says(v.do("patient set A --no-steps"), "it takes steps")
	for _, command := range []string{"route --patient A", "ride --display none --rider perfect --patient A", "plan route A", "plan give Usual A --restart"} {
		v.run(command+" --town Hillside --from Chemist").refuses("only steps lead to", "Cottage")
	}
	v.run("route find --town Hillside --patient A --grade 1").refuses("only steps lead to")
	v.run("plan update A 1").refuses("only steps lead to")
	if routes := v.plan("A").Routes; len(routes) != 1 || routes[0].Removed {
		t.Errorf("after the refusals the plan has %+v", routes)
	}
}
