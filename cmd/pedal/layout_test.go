package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pedal/internal/scene/shop"
	"pedal/internal/scene/shop/layouts"
)

func TestALayoutIsMadeCheckedAndShoppedIn(t *testing.T) {
	data := t.TempDir()
	file, plan := filepath.Join(data, "shop.layout"), filepath.Join(data, "plan.png")
	made := decoded[layouts.Info](t, program(t, data, "layout", "new", "--size", "small", "-o", file, "--json").succeeds())
	checked := decoded[layouts.Info](t, program(t, data, "layout", "check", file, "--png", plan, "--json").succeeds())
	if picture, _ := os.ReadFile(plan); made.Counters < 5 || checked.Shelves != made.Shelves || checked.Problems == nil || !bytes.HasPrefix(picture, []byte("\x89PNG")) {
		t.Errorf("made %+v, checked %+v", made, checked)
	}
	program(t, data, "layout", "new", "--seed", "2", "-o", file).refuses("exists", "--replace")

	events, trace := filepath.Join(data, "events.jsonl"), filepath.Join(data, "trace.csv")
	tally := decoded[shop.Tally](t, program(t, data, "shop", "--layout", file, "--display", "none", "--shoppers", "3", "--seconds", "10", "--close",
		"--events", events, "--trace", trace, "--json").succeeds())
	lines, _ := os.ReadFile(events)
	rows, _ := os.ReadFile(trace)
	if tally.Left != 3 || tally.Paid != tally.Picked || tally.Paid < 9 || strings.Count(string(lines), `"event":"pay"`) != tally.Paid ||
		!bytes.HasPrefix(rows, []byte("t_s,id,x_m,z_m,radius_m\n0.1,1,")) {
		t.Errorf("%+v, with events:\n%s", tally, lines)
	}

	text, _ := os.ReadFile(file)
	if err := os.WriteFile(file, bytes.ReplaceAll(text, []byte("\ncounter"), []byte("\n# counter")), 0o600); err != nil {
		t.Fatal(err)
	}
	check := program(t, data, "layout", "check", file, "--json").start()
	check.Wait()
	if got := decoded[layouts.Info](t, check.stdout.String()); check.ProcessState.ExitCode() != 1 || len(got.Problems) == 0 || got.Problems[0].Line != 4 {
		t.Errorf("%v: %+v", check.ProcessState, got)
	}
}
