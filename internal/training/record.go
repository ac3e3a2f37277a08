package training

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
	"pedal/internal/equipment"
	"pedal/internal/imagefile"
	"pedal/internal/safefile"
	"pedal/internal/scene/ride"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/session"
	"pedal/internal/towns"
	"pedal/internal/training/evaluation"
	"pedal/internal/travel"
	"pedal/internal/view"
	"pedal/world/course"
	"pedal/world/town"
)

const (
	recordingsFolder, recordingExtension = "demonstrations", ".demo"
	recordedCourse                       = 500 // metres
)

// RecordOptions ask for a demonstration.
type RecordOptions struct {
	session.Options        // its Seed is the course's
	Output          string // "" is a new file in the data folder
}

// Recording describes a demonstration that was saved.
type Recording struct {
	File      string `json:"file"`
	Frames    int    `json:"frames"`
	Simulated bool   `json:"simulated"`
}

// Record keeps a ride through an obstacle course, for training. It is no patient's record.
func Record(ctx context.Context, data string, with equipment.Options, o RecordOptions) (_ *Recording, err error) {
	if o.Output != "" {
		if err := checkOutput(o.Output); err != nil {
			return nil, err
		}
	}
	c, err := course.New(ctx, course.Options{Seed: evaluation.TrainingSeed(o.Seed), Length: recordedCourse})
	if err != nil {
		return nil, err
	}
	nobody := ridesim.DefaultCrowds()
	nobody.People = 0
	s, err := session.Prepare(ctx, nil, ride.Options{Options: o.Options, Crowds: &nobody, Journey: &towns.Journey{
		Ways: travel.New(c.Town), Route: c.Easy, From: town.Place{Name: "the start"}, To: town.Place{Name: "the end", Door: c.Easy.End().Vec, Building: -1},
	}})
	if err != nil {
		return nil, err
	}
	with.Sound.Mute = true // the guide has nothing to teach here
	if with, err = with.WithSettings(data); err != nil {
		return nil, err
	}
	e, err := equipment.Open(ctx, with)
	if err != nil {
		return nil, err
	}
	defer e.Close()
	if err := s.Build(ctx, e); err != nil {
		return nil, err
	}

	frames, recorder := s.Frames, evaluation.NewRecorder(c)
	frames.Scenery.Tiles = append(frames.Scenery.Tiles, view.Tile{Centre: c.Easy.Start().Vec, Build: c.Planters})
	frames.Simulate = func(input *action.State) {
		if s.Frames.Simulate != nil {
			s.Frames.Simulate(input)
		}
		recorder.Note(frames.Director.Snapshot().Player, input)
	}
	outcome, err := e.Run(ctx, frames)
	if len(recorder.Frames) == 0 {
		return nil, cmp.Or(err, errors.New("the bike never moved, so there is nothing to keep: start again, and ride between the planters"))
	}
	result := &Recording{o.Output, len(recorder.Frames), o.Simulated != ""}
	if result.File == "" {
		folder := filepath.Join(data, recordingsFolder)
		result.File = filepath.Join(folder, time.Now().Format("2006-01-02-150405.000")+recordingExtension)
		err = errors.Join(err, os.MkdirAll(folder, 0o700))
	}
	return result, errors.Join(err, safefile.Write(result.File, recorder.Frames.Write), imagefile.Save(o.Shot, outcome.Shot))
}

// WriteText prints it for people.
func (r *Recording) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Saved %d frames in %s.\n", r.Frames, r.File)
}
