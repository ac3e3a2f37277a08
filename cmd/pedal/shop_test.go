package main

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pedal/internal/bench"
	"pedal/internal/scene/shop"
	"pedal/internal/therapy"
)

func TestAVisitIsRecordedReplayedReportedAndExported(t *testing.T) {
	data, out := t.TempDir(), t.TempDir()
	run := func(line string) string { return program(t, data, strings.Fields(line)...).succeeds() }
	read := func(name string) string {
		text, _ := os.ReadFile(filepath.Join(out, name))
		return string(text)
	}
	run("patient add P1 --consent")
	visit := decoded[shop.Result](t, run("shop --json --display none --patient P1 --script cart --items 2 --at 3:distress=45 --at 10:jar --at 12:distress=80"))
	if *visit.EndedBy != therapy.ByArrival || *visit.Right != 2 || *visit.DistressStart != 45 || *visit.DistressPeak != 80 || !visit.Simulated {
		t.Fatalf("got %+v, %+v", visit, visit.VisitScore)
	}
	if again := decoded[shop.Result](t, run("replay 1 --json --display none")); !reflect.DeepEqual(again.VisitScore, visit.VisitScore) || *again.Distance != *visit.Distance {
		t.Errorf("replayed as %+v, and scored as %+v", again.VisitScore, visit.VisitScore)
	}
	program(t, data, "report", "P1", "-o", filepath.Join(out, "report.html")).succeeds()
	program(t, data, "export", "--include", "simulated", "-o", filepath.Join(out, "tables")).succeeds()
	for name, want := range map[string]string{"report.html": ">jar</text>", "tables/visits.csv": ",45,80,", "tables/visit_events.csv": ",distress,,80"} {
		if !strings.Contains(read(name), want) {
			t.Errorf("%s lacks %q", name, want)
		}
	}
}

func TestAPatientVisitsTheirLaddersNextStep(t *testing.T) {
	data, ladder := t.TempDir(), filepath.Join(t.TempDir(), "ladder.toml")
	os.WriteFile(ladder, []byte("\uFEFF[[step]]\r\ntitle = 'By the door'\r\nminutes = 0.05\r\n"), 0o600)
	program(t, data, "patient", "add", "P1").succeeds()
	program(t, data, "ladder", "give", "P1", ladder).succeeds()
	program(t, data, "shop", "--patient", "P1", "--step", "2").refuses("no step 2")
	visit := decoded[shop.Result](t, program(t, data, "shop", "--json", "--patient", "P1", "--display", "none").succeeds())
	standing := decoded[shop.LadderProgress](t, program(t, data, "ladder", "show", "P1", "--json").succeeds())
	if visit.Setup.Title != "By the door" || visit.Duration != 3 || standing.Steps[0].Visits != 1 || standing.Next != 1 {
		t.Errorf("visited %+v for %v s, and stands at %+v", visit.Setup, visit.Duration, standing)
	}
	program(t, data, "shop", "--patient", "P1", "--display", "none").succeeds()
	if visits := decoded[shownPatient](t, program(t, data, "patient", "show", "P1", "--json").succeeds()).Visits; visits[0].Seed == visits[1].Seed {
		t.Error("the second visit was the first over again")
	}
}

func TestAVisitIsRefusedInOneLine(t *testing.T) {
	for args, says := range map[string]string{
		"--patient nobody": "nobody", "--step 1": "--patient", "--layout nowhere": "nowhere", "--at 5:distress=9": "own ratings",
		"--script cart --camera aisle": "no patient", "--script cart --shot a.png": "offscreen",
	} {
		program(t, t.TempDir(), strings.Fields("shop --display none "+args)...).refuses(says)
	}
}

func TestThreeHundredShoppersKeepWithinTheFramesBudgets(t *testing.T) {
	output := program(t, t.TempDir(), "bench", "frame", "--json", "--scene", "market", "--people", "300", "--camera", "overview", "--frames", "600").
		with("GALLIUM_NOOP=1").succeeds()
	if b := decoded[bench.FrameResult](t, output); b.Allocs > 0 || b.DrawCalls == 0 || b.DrawCalls > 60 || b.Triangles > 1_500_000 {
		t.Errorf("%g allocations, %d draw calls and %d triangles a frame", b.Allocs, b.DrawCalls, b.Triangles)
	}
}
