package clinic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"pedal/device/action"
	"pedal/internal/safefile"
	"pedal/internal/sim"
	"pedal/internal/sim/proving"
	"pedal/internal/therapy"
	"pedal/internal/view"
	"pedal/world/course"
	"pedal/world/town"
)

const (
	recordingsFolder, recordingExtension = "demonstrations", ".demo"
	recordedCourse                       = 500 // metres
)

// RecordAssistOptions ask for a demonstration.
type RecordAssistOptions struct {
	Rider   sim.Temper // a simulated rider; empty for a person
	Seed    uint64     // of the course
	Seconds float64
	Shot    string
	Output  string // "" is a new file in the data folder
}

// AssistRecording describes a demonstration that was saved.
type AssistRecording struct {
	File      string `json:"file"`
	Frames    int    `json:"frames"`
	Simulated bool   `json:"simulated"`
}

// RecordAssist keeps a ride through an obstacle course, for training. It is no patient's record.
func RecordAssist(ctx context.Context, data string, with EquipmentOptions, o RecordAssistOptions) (_ *AssistRecording, err error) {
	folder, err := assistFolder(data)
	if err != nil {
		return nil, err
	}
	if folder = filepath.Join(folder, recordingsFolder); o.Output != "" {
		if err := checkOutput(o.Output); err != nil {
			return nil, err
		}
	}
	c, err := course.New(ctx, course.Options{Seed: proving.TrainingSeed(o.Seed), Length: recordedCourse})
	if err != nil {
		return nil, err
	}
	l := &lesson{
		journey: &journey{town: c.Town, streets: c.Ways, route: c.Easy, from: town.Place{Name: "the start"}, to: town.Place{Name: "the end", Door: c.Easy.End().Vec}},
		phase:   therapy.Train, settings: therapy.DefaultSettings(), start: c.Easy.Start().Pos, heading: c.Easy.Heading(0, 4),
	}
	if with, err = with.settled(data); err != nil {
		return nil, err
	}
	e, err := openEquipmentUntil(ctx, with)
	if err != nil {
		return nil, err
	}
	defer e.Close()
	nobody := sim.DefaultCrowds()
	nobody.People = 0
	ride := RideOptions{Rider: o.Rider, Seed: o.Seed, Seconds: o.Seconds, Shot: o.Shot, Crowds: &nobody}
	if err := e.suit(&ride); err != nil {
		return nil, err
	}
	staged, err := e.stage(l, ride)
	if err != nil {
		return nil, err
	}

	session, recorder := staged.direct(unlogged{}), proving.NewRecorder(c)
	session.Scenery.Tiles = append(session.Scenery.Tiles, view.Tile{Centre: l.start.Vec, Build: c.Planters})
	simulate := session.Simulate
	session.Simulate = func(now *sim.Snapshot, input *action.State) {
		if simulate != nil {
			simulate(now, input)
		}
		recorder.Note(now.Player, input)
	}
	outcome, err := e.Run(ctx, session)
	if len(recorder.Frames) == 0 {
		return nil, cmp.Or(err, errors.New("the bike never moved, so there is nothing to keep: start again, and ride between the planters"))
	}
	result := &AssistRecording{o.Output, len(recorder.Frames), o.Rider != ""}
	if result.File == "" {
		result.File = filepath.Join(folder, time.Now().Format("2006-01-02-150405.000")+recordingExtension)
		err = errors.Join(err, os.MkdirAll(folder, 0o700))
	}
	return result, errors.Join(err, safefile.Write(result.File, recorder.Frames.Write), saveShot(o.Shot, outcome.Shot))
}

func (r *AssistRecording) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Saved %d frames in %s.\n", r.Frames, r.File)
}
