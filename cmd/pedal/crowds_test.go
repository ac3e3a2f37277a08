package main

import (
	"strings"
	"testing"

	"pedal/internal/bench"
	"pedal/internal/scene/ride"
)

func TestCrowdsFromTheCommandLine(t *testing.T) {
	data := t.TempDir()
	riding := func(args ...string) *process {
		return program(t, data, append([]string{"ride", "--rider", "perfect", "--display", "none", "--json"}, args...)...)
	}
	for flag, want := range map[string]string{"--phone=0.3": "sum to 1", "--leave-beyond=50": "leave beyond", "--cars=201": "number of cars"} {
		p := riding(flag).start()
		p.Wait()
		if p.ProcessState.ExitCode() != 2 || !strings.Contains(p.stderr.String(), want) {
			t.Errorf("%s: %v: %s", flag, p.ProcessState, &p.stderr)
		}
	}
	riding("--send-companions", "Market Bakery").refuses("--companions")

	busy := riding("--people", "100", "--cars", "20", "--companions", "3", "--send-companions", "Market Bakery", "--facing", "Station")
	if result := decoded[ride.Result](t, busy.succeeds()); !*result.Arrived {
		t.Errorf("got %+v", result)
	}
	bench := decoded[bench.TownResult](t, program(t, data, "bench", "town", "--people", "50", "--cars", "5", "--seconds", "10", "--json").succeeds())
	if bench.People < 45 || bench.Cars < 4 || bench.Step.P99 <= 0 || bench.Began["walking"] == 0 {
		t.Errorf("got %+v", bench)
	}
}
