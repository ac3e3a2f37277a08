package main

import (
	"fmt"
	"strings"
	"testing"

	"pedal/internal/towns"
)

// atOnce starts all the commands, and counts those that succeed.
func (c clinicFiles) atOnce(commands ...[]string) (succeeded int) {
	var all []*process
	for _, args := range commands {
		all = append(all, c.pedal(args...).start())
	}
	for _, p := range all {
		if p.Wait() == nil {
			succeeded++
		}
	}
	return succeeded
}

func TestCommandsAtOnceLoseNoSetting(t *testing.T) {
	for range 3 {
		c := clinicFiles{t: t, data: t.TempDir()}
		changes := []string{"volume=11", "wheel_mm=1234", "magnets=7", "gain=2", "baud=4800", "refresh_hz=72", "crank_m=3", "resolution=0.5"}
		var commands [][]string
		for _, change := range changes {
			commands = append(commands, []string{"settings", change})
		}
		c.atOnce(commands...)
		shown := strings.ReplaceAll(c.run("settings"), " ", "")
		for _, change := range changes {
			if !strings.Contains(shown, "\n"+change+"\n") {
				t.Errorf("%s was lost", change)
			}
		}
	}
}

func TestCommandsAtOnceLoseNoStreet(t *testing.T) {
	c := releasedClinic(t)
	c.run("street", "undo", "1", "--town", "Village")
	var commands [][]string
	for i := range 6 {
		at := -19.9995 + 0.0001*float64(i)
		commands = append(commands, []string{"street", "open", fmt.Sprintf("47.00054,%f", at), fmt.Sprintf("47.00108,%f", at), "--town", "Village"})
	}
	commands = append(commands, []string{"street", "close", "47.00054,-19.99881", "--town", "Village"})
	succeeded := c.atOnce(commands...)
	if kept := decoded[towns.StreetChanges](t, c.run("street", "list", "--town", "Village", "--json")).Changes; len(kept) != succeeded+1 || succeeded < 3 {
		t.Errorf("%d commands succeeded, and the town has %+v", succeeded, kept)
	}
}

func TestCommandsAtOnceNeverTakeTheSameName(t *testing.T) {
	c := releasedClinic(t)
	for _, args := range [][]string{
		{"layout", "keep", "Twin"}, {"town", "keep", "Twin", c.file("towns/Village.town")}, {"figure", "add", "testdata/figures/nod.clip.glb", "--name", "Twin"},
	} {
		if succeeded := c.atOnce(args, args, args, args); succeeded != 1 {
			t.Errorf("pedal %q succeeded %d times", args, succeeded)
		}
	}
}
