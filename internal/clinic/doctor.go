package clinic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"pedal/assets/phrases"
	"pedal/device/bike"
	"pedal/internal/audio"
	"pedal/internal/audio/speech"
	"pedal/internal/record"
	"pedal/internal/settings"
)

// DoctorOptions ask for a check of the equipment, none of which may be in use.
type DoctorOptions struct {
	Data string
	BikeOptions
	Language string // of the voice to try; left out, English
	Support  string // a file to write for whoever helps
}

// Checkup is how ready this PC is for a patient.
type Checkup struct {
	OK      bool    `json:"ok"`
	Checks  []Check `json:"checks"`
	Support string  `json:"support_file,omitzero"`
}

// Check is one finding. Each that is not OK has a remedy.
type Check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
	Remedy string `json:"remedy"`
}

// doctor is a checkup under way.
type doctor struct {
	DoctorOptions
	Checkup
	with    EquipmentOptions
	private []string // what a support file must not hold
}

// Doctor checks all that a ride needs. What it finds wrong is its result, and no error.
func Doctor(ctx context.Context, o DoctorOptions) (Checkup, error) {
	d := &doctor{DoctorOptions: o, Checkup: Checkup{OK: true}}
	d.checkSettings()
	d.checkDisk()
	seen := d.checkDisplays()
	d.checkBike(ctx)
	d.checkStrap(ctx)
	d.checkSound(seen.Info.Audio)
	d.checkVoice(ctx)
	d.checkFrameTime(ctx, seen)
	if ctx.Err() != nil {
		return Checkup{}, errors.New("the checks were stopped; run them again to the end")
	}
	if d.Checkup.Support = o.Support; o.Support != "" {
		return d.Checkup, d.writeSupportFile()
	}
	return d.Checkup, nil
}

// note records a check. remedy is kept only if it failed.
func (d *doctor) note(name string, ok bool, detail, remedy string) {
	check := Check{Name: name, OK: ok, Detail: detail}
	if !ok {
		check.Remedy, d.OK = remedy, false
	}
	d.Checks = append(d.Checks, check)
}

// failed records err, if there is one. Our errors end in their remedy, after a
// semicolon or a colon.
func (d *doctor) failed(name string, err error) bool {
	if err == nil {
		return false
	}
	line := err.Error()
	cut := strings.LastIndex(line, "; ")
	if cut < 0 {
		cut = strings.LastIndex(line, ": ")
	}
	if cut < 0 {
		d.note(name, false, line, "restart the PC, and if it stays, write a support file with --support")
	} else {
		d.note(name, false, line[:cut], line[cut+2:])
	}
	return true
}

func (d *doctor) checkSettings() {
	file, err := openSettings(d.Data)
	if err == nil {
		d.with, err = EquipmentOptions{BikeOptions: d.BikeOptions}.over(file.Settings)
	}
	switch {
	case d.failed("settings", err):
		d.with, _ = EquipmentOptions{}.over(settings.Default())
	case file.Exists:
		d.note("settings", true, file.Path, "")
	default:
		d.note("settings", true, "the defaults; 'pedal settings' writes a file to change them in", "")
	}
}

func (d *doctor) checkDisk() {
	const least = 1e9 // bytes: some hundreds of rides, and a backup
	folder, err := withRecords(d.Data, func(store *record.Store) (string, error) { return store.Dir(), nil })
	var free float64
	if err == nil {
		free, err = freeBytes(folder)
	}
	if !d.failed("disk", err) {
		d.note("disk", free >= least, fmt.Sprintf("%.1f GB free in %s", free/1e9, folder), "free at least 1 GB, or name another folder with --data")
	}
}

func (d *doctor) checkBike(ctx context.Context) {
	with, unset := d.with, !hasBike(d.with.settings)
	if unset && d.Bike != "" {
		d.note("bike", true, "the keyboard, as asked", "")
		return
	}
	if with.settings.Heart = ""; unset {
		with.settings.Bike = bike.Auto
	}
	s, err := openSensors(ctx, with)
	if d.failed("bike", err) {
		return
	}
	defer s.closeSensors()
	if d.failed("bike", s.awaitBike(ctx)) {
		return
	}
	state := s.bikeState()
	if s.wireless != nil {
		d.private = append(d.private, state.Device)
	}
	switch {
	case state.State == "steering_broken":
		d.note("bike", false, "the handlebar on "+state.Device+" reads as a loose wire would", "check the potentiometer's three wires, and run 'pedal bike calibrate'")
	case unset:
		d.note("bike", false, "a bike is on "+state.Device+", but rides are set to use the keyboard", "run 'pedal bike calibrate'")
	default:
		d.note("bike", true, "talking on "+state.Device, "")
	}
}

func (d *doctor) checkStrap(ctx context.Context) {
	const firstBeat = 8 // seconds
	with := d.with
	if with.settings.Bike = ""; with.settings.Heart == "" {
		return
	}
	s, err := openSensors(ctx, with)
	if d.failed("heart rate", err) {
		return
	}
	defer s.closeSensors()
	beats := false
	every(ctx, pollEvery, firstBeat, func() bool {
		beats = s.bikeState().Heart != nil
		return !beats
	})
	// The rate itself is someone's, and stays out of it.
	detail := map[bool]string{true: "the strap gives a heart rate", false: "the strap is connected, but gives no heart rate"}[beats]
	d.note("heart rate", beats, detail, "dampen its pads, and put it on")
}

func (d *doctor) checkSound(headset string) {
	device, err := audio.OpenDevice()
	if d.failed("sound", err) {
		return
	}
	defer device.Close()
	if !device.Reaches(headset) {
		d.note("sound", false, "sound is not going to the headset", "choose its headphones as the output, in Windows' Settings under System, Sound")
		return
	}
	volume := d.with.settings.Volume
	d.note("sound", volume > 0, fmt.Sprintf("the default output opens, and the volume is %g%%", volume), "run 'pedal settings volume=80'")
}

func (d *doctor) checkVoice(ctx context.Context) {
	book, err := phrases.Open(cmp.Or(d.Language, "en"))
	if d.failed("voice", err) {
		return
	}
	clips, err := speech.Prepare(ctx, book.Language, speech.Guide, []string{book.Say(phrases.Farewell, phrases.Landmark{})})
	if !d.failed("voice", err) {
		d.note("voice", clips[0] != nil, "the guide's voice in "+book.Language, "install a voice for that language")
	}
}

func (c Checkup) WriteText(w io.Writer) {
	table, wrong := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0), 0
	for _, check := range c.Checks {
		if check.OK {
			fmt.Fprintf(table, "ok\t%s\t%s\n", check.Name, check.Detail)
		} else {
			fmt.Fprintf(table, "FIX\t%s\t%s\n\t\t-> %s\n", check.Name, check.Detail, check.Remedy)
			wrong++
		}
	}
	table.Flush()
	if c.OK {
		fmt.Fprintln(w, "\nAll is ready.")
	} else {
		fmt.Fprintf(w, "\n%s to fix before a patient rides.\n", counted(wrong, "thing"))
	}
	if c.Support != "" {
		fmt.Fprintf(w, "Wrote %s. It holds no patient data.\n", c.Support)
	}
}
