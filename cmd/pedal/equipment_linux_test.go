package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/creack/pty"

	"pedal/internal/doctor"
	"pedal/internal/equipment"
	"pedal/internal/scene/ride"
	"pedal/internal/therapy"
	"pedal/internal/version"
)

// lines starts a program, and reads its output as it comes.
func (p *process) lines() *bufio.Scanner {
	p.Stdout = nil
	output, _ := p.StdoutPipe()
	p.start()
	p.t.Cleanup(func() { p.Wait() })
	return bufio.NewScanner(output)
}

func simulatedBike(t *testing.T, args ...string) (port string) {
	printed := program(t, t.TempDir(), append([]string{"bike", "simulate"}, args...)...).lines()
	printed.Scan()
	return printed.Text()
}

func TestWatchingASimulatedBike(t *testing.T) {
	t.Parallel()
	data, port := t.TempDir(), simulatedBike(t, "--speed", "2", "--steer", "-0.5", "--magnets", "8")
	list := decoded[equipment.BikeList](t, program(t, data, "bike", "list", "--json", "--bike", port).succeeds())
	if len(list.Devices) == 0 || list.Devices[0].Name != port || !list.Devices[0].Bike || !strings.Contains(fmt.Sprint(list.Warnings), "Bluetooth is off") {
		t.Errorf("listed %+v", list)
	}

	// The setting names the port, and the flag overrules the setting's wheel.
	program(t, data, "settings", "bike="+port, "magnets=8", "wheel_mm=100").succeeds()
	var now equipment.BikeSample
	for watch := program(t, data, "bike", "watch", "--wheel-mm", "2105", "--seconds", "120").lines(); watch.Scan(); {
		if now = decoded[equipment.BikeSample](t, watch.Text()); now.State == "ok" && math.Abs(now.Speed-2) < 0.02 && math.Abs(now.Steer+0.49) < 0.01 {
			return
		}
	}
	t.Errorf("the last line was %+v", now)
}

func TestCalibratingAHomeMadeRig(t *testing.T) {
	t.Parallel()
	board, port, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer board.Close()
	defer port.Close()
	var handlebar, wobble atomic.Int64
	go func() {
		for side := int64(1); t.Context().Err() == nil; side = -side {
			fmt.Fprintf(board, "1.2,%d,0\n", handlebar.Load()+side*wobble.Load())
			time.Sleep(7 * time.Millisecond)
		}
	}()
	data := t.TempDir()
	program(t, data, "settings", "bike_format=plain").succeeds()
	program(t, data, "patient", "add", "P1").succeeds()

	calibrate := program(t, data, "bike", "calibrate", "--json", "--bike", port.Name(), "--patient", "P1")
	calibrate.Stderr = nil
	keys, _ := calibrate.StdinPipe()
	said, _ := calibrate.StderrPipe()
	calibrate.start()
	prompts := bufio.NewScanner(said)
	for _, step := range []struct {
		prompt           string
		position, wobble int64
	}{{"1 of 4", 600, 0}, {"2 of 4", 800, 0}, {"3 of 4", 700, 0}, {"3 of 4", 300, 0}, {"4 of 4", 600, 15}} { // one is on the wrong side at first
		for prompts.Scan() && !strings.HasPrefix(prompts.Text(), step.prompt) {
		}
		handlebar.Store(step.position)
		wobble.Store(step.wobble)
		time.Sleep(100 * time.Millisecond)
		fmt.Fprintln(keys)
	}
	for prompts.Scan() {
	}
	calibrate.succeeds()

	s := decoded[equipment.SettingsShown](t, program(t, data, "settings", "--json").succeeds())
	if s.Bike != port.Name() || s.Left != 800 || s.Centre != 600 || s.Right != 300 || s.DeadZone != 15 || s.Gain != 1 {
		t.Errorf("saved %+v", s)
	}
	if shown := program(t, data, "patient", "show", "P1").succeeds(); !strings.Contains(shown, "gain 2.5") {
		t.Errorf("the patient has:\n%s", shown)
	}
}

func TestBluetoothRideOutlivesItsDriverAndHeedsTheHeart(t *testing.T) {
	t.Parallel()
	radio, data := startBluez(t), t.TempDir()
	bike, strap := radio.switchOn("Ergo 500", "AA:00:00:00:00:01", "1826", "2ad2"), radio.switchOn("Pulse 7", "AA:00:00:00:00:02", "180d", "2a37")
	radio.keepSending(bike, 0x44, 0x00, 0xE8, 0x03, 120, 0, 50, 0) // 10 km/h, 60 rpm, 50 W
	radio.keepSending(strap, 0, 90)
	list := program(t, data, "bike", "list").with(radio.address).start()
	program(t, data, "ride", "--phase", "explore", "--display", "none", "--seconds", "1", "--heart-ceiling", "120").refuses("nothing measures it", "--heart")
	if listed := list.succeeds(); !strings.Contains(listed, "ble:Ergo 500  a bike") || !strings.Contains(listed, "ble:Pulse 7   a heart") {
		t.Errorf("listed:\n%s", listed)
	}

	riding := program(t, data, "ride", "--json", "--phase", "explore", "--display", "none",
		"--bike", "ble:ergo", "--heart", "ble:pulse", "--heart-ceiling", "120", "--steering", "buttons").with(radio.address).start()
	ridesOn := func(after string) {
		from := ridden(data)
		eventually(t, "rode on after "+after, func() bool { return ridden(data) > from+0.5 })
	}
	stops := func(why string) {
		eventually(t, "stopped for "+why, func() bool { return logged(data, therapy.Paused, why) || logged(data, therapy.Faulted, why) })
	}
	ridesOn("connecting")
	radio.crashClient(t)
	stops("heart_signal")
	radio.link(bike, false)
	stops("bike")
	ridesOn("a crash and a lost link")
	radio.keepSending(strap, 0, 125)
	stops("heart_rate")

	riding.Process.Signal(os.Interrupt)
	e := decoded[ride.Result](t, riding.succeeds()).Effort
	if e.HeartPeak == nil || *e.HeartPeak != 125 || math.Round(*e.HeartMean) != 90 || math.Round(*e.CadenceMean) != 60 || math.Round(*e.PowerMean) != 50 {
		t.Errorf("got %s", &riding.stdout)
	}
}

func TestDoctorGivesEachFailureARemedyAndKeepsPatientsOut(t *testing.T) {
	t.Parallel()
	data, port := filepath.Join(t.TempDir(), "Rossi"), simulatedBike(t)
	program(t, data, "patient", "add", "MR1", "--name", "Maria Rossi").succeeds()
	program(t, data, "settings", "bike="+port, "heart=ble:Maria's strap").succeeds()
	support := filepath.Join(t.TempDir(), "support.txt")
	checkup := program(t, data, "doctor", "--json", "--support", support).
		with("XR_RUNTIME_JSON="+support+".absent", "GALLIUM_NOOP=1", "LIBGL_ALWAYS_SOFTWARE=1", "__EGL_VENDOR_LIBRARY_FILENAMES="+mesaEGL, "ALSA_CONFIG_PATH="+os.DevNull)

	var passed, failed []string
	for _, check := range decoded[doctor.Checkup](t, checkup.succeeds()).Checks {
		if check.Detail == "" || check.OK != (check.Remedy == "") {
			t.Errorf("%+v", check)
		}
		if check.OK {
			passed = append(passed, check.Name)
		} else {
			failed = append(failed, check.Name)
		}
	}
	passed = slices.DeleteFunc(passed, func(name string) bool { return name == "disk" || name == "voice" }) // these depend on the machine
	failed = slices.DeleteFunc(failed, func(name string) bool { return name == "disk" || name == "voice" })
	if got, want := fmt.Sprint(passed, failed), "[settings graphics bike] [GPU in use runtime headset refresh rate heart rate sound frame time]"; got != want {
		t.Errorf("passed and failed %s, want %s", got, want)
	}
	written, _ := os.ReadFile(support)
	if text := string(written); !strings.Contains(text, "wheel_mm = 2105") || strings.Contains(text, "Rossi") || strings.Contains(text, "Maria") || strings.Contains(text, "MR1") {
		t.Errorf("the support file holds:\n%s", text)
	}
}

func TestVersion(t *testing.T) {

	if build := decoded[version.Build](t, program(t, t.TempDir(), "--version", "--json").succeeds()); build.Version != version.Number {
		t.Errorf("got %+v", build)
	}
}
