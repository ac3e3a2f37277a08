package export

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"pedal/internal/therapy"
)

const bidsVersion = "1.9.0" // the first with motion data

//go:embed bids_readme.txt
var bidsReadme string

var tasks = map[therapy.Phase]string{
	therapy.Practice: "Ride a stationary bike round a practice yard in virtual reality.",
	therapy.Explore:  "Ride freely through a town in virtual reality, with landmarks named as they pass.",
	therapy.Train:    "Ride a route through a town in virtual reality, with a guide whose cues fade as junctions are learned.",
	therapy.Evaluate: "Find the way along a learned route with no cue.",
}

// subject is a patient under a label that BIDS allows.
type subject struct {
	*patient
	label string // "sub-P01"
}

func (j *job) writeBIDS() error {
	subjects := j.subjects()
	j.Patients = len(subjects)
	participants := slices.Concat(
		columns[subject]{{name: "participant_id", cell: func(s subject) string { return s.label }}},
		borrowed(patientColumns.allowed(j.Include), func(s subject) *patient { return s.patient }))
	err := cmp.Or(
		j.file("README", func(w io.Writer) error { _, err := io.WriteString(w, bidsReadme); return err }),
		j.json("dataset_description.json", j.description()),
		j.json("participants.json", dictionary(participants[1:])),
		j.json("scans.json", dictionary(rideColumns.allowed(j.Include))),
		j.json("events.json", dictionary(bidsEventColumns[2:])),
		writeTSV(j, "participants.tsv", tabs, participants, each(subjects)))
	for i := 0; i < len(subjects) && err == nil; i++ {
		err = j.writeSubject(subjects[i])
	}
	if err == nil && j.Include.has(Notes) {
		err = writeTSV(j, "sourcedata/notes.tsv", tabs, noteColumns.allowed(j.Include), j.notes)
	}
	return err
}

// subjects labels the patients who have rides. A label has only ASCII letters
// and digits, so others are spelled in hex, and a clash gets a number.
func (j *job) subjects() (subjects []subject) {
	taken := map[string]bool{}
	for _, p := range j.patients {
		if len(p.rides) == 0 {
			continue
		}
		stem := "sub-"
		for _, r := range p.Code {
			if r > unicode.MaxASCII {
				stem += fmt.Sprintf("u%x", r)
			} else if unicode.IsLetter(r) || unicode.IsDigit(r) {
				stem += string(r)
			}
		}
		const longestStem = 68 // labels repeat in paths, whose parts are limited
		stem = stem[:min(len(stem), longestStem)]
		label := stem
		for n := 2; taken[strings.ToLower(label)]; n++ {
			label = fmt.Sprintf("%sx%d", stem, n)
		}
		taken[strings.ToLower(label)] = true
		subjects = append(subjects, subject{p, label})
	}
	return subjects
}

type generator struct{ Name string }

type description struct {
	Name, BIDSVersion, DatasetType string
	GeneratedBy                    []generator
}

func (j *job) description() description {
	name := "Learning the way home with Pedal"
	for r := range j.rides {
		if r.Simulated() {
			name += " (holds simulated rides)"
			break
		}
	}
	return description{name, bidsVersion, "raw", []generator{{"Pedal"}}}
}

type definition struct {
	Description string
	Units       string `json:",omitempty"`
}

// dictionary is the codebook of one table, as BIDS wants it.
func dictionary[Row any](all columns[Row]) map[string]definition {
	definitions := map[string]definition{}
	for _, c := range all {
		definitions[c.name] = definition{c.about, c.unit}
	}
	return definitions
}

// scan is a ride under the name of its motion file.
type scan struct {
	*ride
	file string // within its session
}

// writeSubject makes a session of each day with rides.
func (j *job) writeSubject(s subject) error {
	scanColumns := slices.Concat(
		columns[scan]{{name: "filename", cell: func(s scan) string { return s.file }}},
		borrowed(rideColumns.allowed(j.Include), func(s scan) *ride { return s.ride }))
	days := map[int][]*ride{}
	for _, r := range s.rides {
		days[r.day] = append(days[r.day], r)
	}
	for day, rides := range days {
		session := fmt.Sprintf("ses-day%03d", day)
		folder, prefix := s.label+"/"+session+"/", s.label+"_"+session
		var scans []scan
		for _, r := range rides {
			stem := fmt.Sprintf("motion/%s_task-%s_tracksys-%s", prefix, r.Phase, r.trackingSystem())
			if r.Simulated() {
				stem += "_acq-simulated"
			}
			stem += fmt.Sprintf("_run-%03d", r.number)
			if err := j.writeRun(r, folder+stem); err != nil {
				return err
			}
			scans = append(scans, scan{r, stem + "_motion.tsv"})
		}
		if err := writeTSV(j, folder+prefix+"_scans.tsv", tabs, scanColumns, each(scans)); err != nil {
			return err
		}
	}
	return nil
}

func (r *ride) trackingSystem() string {
	if r.Outdoors {
		return "gps"
	}
	return "pedal"
}

var channelColumns = columns[channel]{
	{name: "name", cell: func(c channel) string { return c.name }},
	{name: "component", cell: func(c channel) string { return c.component }},
	{name: "type", cell: func(c channel) string { return c.kind }},
	{name: "tracked_point", cell: func(c channel) string { return c.point }},
	{name: "units", cell: func(c channel) string { return c.unit }},
	{name: "description", cell: func(c channel) string { return c.about }},
}

var bidsEventColumns = slices.Concat(columns[event]{
	{name: "onset", cell: func(e event) string { return number(e.item.Clock) }},
	{name: "duration", cell: func(event) string { return "0" }},
	{name: "trial_type", about: aboutEvents, cell: func(e event) string { return string(e.item.Kind) }},
}, eventFields)

type motionSidecar struct {
	TaskName, TaskDescription, TrackingSystemName string
	SamplingFrequency                             float64
	RecordingDuration                             float64
	MotionChannelCount                            int
	MissingValues                                 string
	SoftwareVersions                              string
}

func (j *job) writeRun(r *ride, stem string) error {
	track, err := j.track(r)
	if err != nil {
		return err
	}
	allowed := slices.DeleteFunc(slices.Clone(channels), func(c channel) bool { return !j.Include.has(c.needs) })
	sidecar := motionSidecar{
		TaskName: string(r.Phase), TaskDescription: tasks[r.Phase], TrackingSystemName: r.trackingSystem(),
		SamplingFrequency: therapy.SampleRate, MotionChannelCount: len(allowed), MissingValues: "n/a",
		SoftwareVersions: "Pedal " + r.Program,
	}
	samples := samplesOf(r, track)
	motion := motionColumns().allowed(j.Include)
	if n := len(track.Samples); n == 0 {
		// BIDS has no empty file, so a ride with no sample gets one that is all missing.
		motion, samples = slices.Repeat(columns[sample]{{cell: func(sample) string { return "" }}}, len(motion)), each([]sample{{}})
	} else if sidecar.RecordingDuration = track.Samples[n-1].Clock; r.Outdoors && sidecar.RecordingDuration > 0 {
		sidecar.SamplingFrequency = float64(n-1) / sidecar.RecordingDuration
	}
	return cmp.Or(
		j.json(stem+"_motion.json", sidecar),
		writeTSV(j, stem+"_motion.tsv", dialect{tabs.separator, false, tabs.tidy}, motion, samples),
		writeTSV(j, stem+"_channels.tsv", tabs, channelColumns, each(allowed)),
		writeTSV(j, stem+"_events.tsv", tabs, bidsEventColumns, j.eventsOf(r, track.Events)))
}

func writeTSV[Row any](j *job, name string, d dialect, all columns[Row], source rows[Row]) error {
	return j.file(name, func(w io.Writer) error { return all.write(w, d, source) })
}

func (j *job) json(name string, value any) error {
	return j.file(name, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	})
}
