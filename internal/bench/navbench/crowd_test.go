package navbench

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pedal/navigation/geom"
)

func TestCrowdScenariosNeverOverlapOrLock(t *testing.T) {
	for _, c := range []struct {
		scenario            string
		agents, rate, seeds int
	}{{"open", 1000, 10, 1}, {"door", 100, 10, 4}, {"door", 100, 90, 1}, {"aisle", 2, 90, 5}, {"aisle", 12, 10, 10}, {"aisle", 12, 90, 10}} {
		for seed := range uint64(c.seeds) {
			got, err := Crowd(CrowdOptions{Scenario: c.scenario, Agents: c.agents, Rate: c.rate, Seed: seed})
			if err != nil {
				t.Fatal(err)
			}
			if open := c.scenario == "open"; got.WorstOverlap > 0.001 || open && got.MeanSpeed < 0.95 || !open && got.Arrived != c.agents {
				t.Errorf("%+v, seed %d: %+v", c, seed, got)
			}
		}
	}
}

func TestCrowdBenchSeesAnOverlap(t *testing.T) {
	scene, _ := buildSquare(CrowdOptions{Agents: 2})
	scene.crowd.Place(1, scene.crowd.Pos(0).Add(geom.V(0.5, 0)).On(0), geom.Vec{})
	run := crowdRun{crowdScene: scene, lastVelocity: make([]geom.Vec, 2)}
	run.measure(true)
	if run.result.Overlaps != 1 || run.result.WorstOverlap < 0.099 {
		t.Errorf("%+v", run.result)
	}
}

func TestCrowdBenchWritesItsTraceAndPicture(t *testing.T) {
	folder := t.TempDir()
	options := CrowdOptions{Scenario: "open", Agents: 3, Rate: 90, Trace: filepath.Join(folder, "t.csv"), PNG: filepath.Join(folder, "p.png")}
	if _, err := Crowd(options); err != nil {
		t.Fatal(err)
	}
	trace, _ := os.ReadFile(options.Trace)
	lines := strings.Fields(string(trace))
	if lines[0] != "t_s,id,x_m,z_m,radius_m" || len(lines) != 1+3*401 || !strings.HasPrefix(lines[6], "0.1,2,") {
		t.Errorf("%d lines, starting %v", len(lines), lines[:7])
	}
	picture, _ := os.ReadFile(options.PNG)
	if _, err := png.Decode(bytes.NewReader(picture)); err != nil {
		t.Error(err)
	}
	for _, bad := range []CrowdOptions{{Scenario: "maze", Agents: 1, Rate: 10}, {Scenario: "open", Rate: 10}, {Scenario: "door", Agents: 1e6, Rate: 10}, {Scenario: "open", Agents: 1, Rate: 15}} {
		if _, err := Crowd(bad); err == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
}
