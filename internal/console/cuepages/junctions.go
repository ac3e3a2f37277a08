package cuepages

import (
	"fmt"
	"slices"
	"strconv"

	"pedal/internal/console/web"
	"pedal/internal/scene/ride/cues"
	"pedal/internal/scene/ride/script"
	"pedal/internal/words"
	"pedal/navigation/route"
)

// junctionView is one decision.
type junctionView struct {
	Number  int // from 1
	Turn    string
	Streets string
	Along   float64
	Version string

	Offered []string // the landmarks in sight
	Hidden  []string // those of their own that stand there, out of sight
	Named   string   // the one that is lit, or ""
	Chosen  string   // the value of the list of landmarks
	Lost    string   // one that was chosen, and is no longer in sight

	Line         lineView
	Usual        string // Pedal's words
	OtherWords   string // that were written for another way out
	Untranslated string // words that were written for another language
	When         when
	Plain        bool // it goes without saying now
	MayBePlain   bool
	Changed      bool

	Photos []photoView
}

// when says on which rides a cue is spoken.
type when string

const (
	always when = "always"
	erred  when = "erred"
	never  when = "never"
)

// The values of the list of landmarks, beside their indexes.
const (
	pedalsChoice = ""
	noLandmark   = "none"
)

var turns = map[route.Turn]string{
	route.Straight: "Straight on", route.KeepLeft: "Keep left", route.KeepRight: "Keep right",
	route.Left: "Left", route.Right: "Right", route.Round: "Turn round", route.Roundabout: "Roundabout",
}

func (o course) junctions() []junctionView {
	views, streets := make([]junctionView, len(o.Sheet.Decisions)), o.Journey.JunctionLabels()
	for i := range views {
		views[i] = o.junction(i)
		views[i].Streets = streets[i]
	}
	return views
}

func (o course) junction(i int) junctionView {
	d, choice := o.Sheet.Decisions[i], o.Journey.Route.Choices[i]
	wording, landmark := o.choices.WordingAt(d.Junction), o.choices.LandmarkAt(d.Junction)
	v := junctionView{
		Number: i + 1, Turn: turns[choice.Turn], Along: choice.Along,
		Line: o.line(d.In(o.Sheet.Book)), Usual: d.Usual.In(o.Sheet.Book), When: always, Plain: d.Plain,
		MayBePlain: d.Usual.Plain && wording.Words == "" && o.choices.ShownAt(d.Junction, false) == "",
		Changed:    wording != cues.Wording{} || landmark != nil, Photos: o.photosAt(i),
	}
	if choice.Exit > 0 {
		v.Turn += fmt.Sprint(", exit ", choice.Exit)
	}
	if d.Silent {
		v.When = never
	} else if d.Plain {
		v.When = erred
	}
	if wording.Words == "" {
		v.OtherWords = o.choices.OtherWordingAt(d.Junction)
	} else if wording.Untranslated(o.Settings.Language) {
		v.Untranslated = wording.Words
	}
	for _, seen := range d.Offered {
		v.Offered = append(v.Offered, words.Capital(o.Sheet.Landmarks[seen.Landmark].Label()))
	}
	named := slices.IndexFunc(d.Offered, func(seen script.Sighting) bool { return seen.Landmark == d.Landmark })
	if named >= 0 {
		v.Named = v.Offered[named]
	}
	if landmark != nil && landmark.Landmark == nil {
		v.Chosen = noLandmark
	} else if landmark != nil {
		if _, found := landmark.Landmark.Among(o.Own.Town, o.Sheet.Landmarks, d.Offered); found {
			v.Chosen = strconv.Itoa(named)
		} else {
			v.Lost = landmark.Landmark.Label
		}
	}
	for _, hidden := range d.Hidden {
		// A second "Blue house" would seem to deny the first.
		label, mentioned := words.Capital(o.Sheet.Landmarks[hidden].Label()), slices.Concat(v.Offered, v.Hidden, []string{words.Capital(v.Lost)})
		if !slices.Contains(mentioned, label) {
			v.Hidden = append(v.Hidden, label)
		}
	}
	v.Version = o.versionOf(i, v.Offered)
	return v
}

// versionOf covers all that a junction's form relies on, so that two tabs may edit different junctions.
func (o course) versionOf(i int, offered []string) string {
	d := o.Sheet.Decisions[i]
	return web.Version(struct {
		Junction cues.Junction
		Wording  cues.Wording
		Landmark *cues.LandmarkChoice
		Offered  []string
		Usual    string
	}{d.Junction, o.choices.WordingAt(d.Junction), o.choices.LandmarkAt(d.Junction), offered, d.Usual.In(o.Sheet.Book)})
}

func (c *pages) changeJunction(f *web.Form) (web.Done, error) {
	number, _ := strconv.Atoi(f.PathValue("junction"))
	var o course
	var shown junctionView
	current := func() (_ string, err error) {
		if o, err = c.openNamed(f.Request); err != nil || number < 1 || number > len(o.Sheet.Decisions) {
			return "no such junction", err
		}
		shown = o.junction(number - 1)
		return shown.Version, nil
	}
	var wasRecorded bool
	err := c.IfUnchanged(f, current, func() error {
		wasRecorded = shown.Line.Recorded
		return cues.Change(c.Store, o.Code, func(choices *cues.Choices) error { return o.apply(f, shown, choices) })
	})
	say := fmt.Sprintf("Junction %d is saved.", number)
	if wasRecorded && !shown.Line.Recorded { // it was read again for its new version
		say += " The recorded voice says the old words: record the new ones."
	}
	return web.Done{Say: say}, err
}

// apply makes the choices that a junction's form asks for.
func (o course) apply(f *web.Form, shown junctionView, choices *cues.Choices) error {
	if shown.Number == 0 {
		return web.ErrNoPage
	}
	d := o.Sheet.Decisions[shown.Number-1]
	choices.ForgetLandmark(d.Junction)
	if f.Ticked("put-back") {
		return choices.Reword(d.Junction, "", "", false)
	}
	switch chosen := f.Text("landmark"); chosen {
	case pedalsChoice:
	case noLandmark:
		choices.ChooseLandmark(d.Junction, nil)
	default:
		i, err := strconv.Atoi(chosen)
		if err != nil || i < 0 || i >= len(d.Offered) {
			return web.Refusef("landmark", "choose one of the landmarks in the list")
		}
		choices.ChooseLandmark(d.Junction, cues.LandmarkOf(o.Own.Town, o.Sheet.Landmarks[d.Offered[i].Landmark]))
	}
	// Words that were left as Pedal's go on following the landmark and the language.
	typed, spoken := f.Text("words"), web.OneOf(f, "when", always, erred, never)
	if words.OneLine(typed) == words.OneLine(shown.Usual) {
		typed = ""
	}
	if err := choices.Reword(d.Junction, typed, o.Settings.Language, spoken == never); err != nil {
		return web.Blame(err, "cue", "words")
	}
	if spoken == always && shown.MayBePlain {
		choices.SayAlways(d.Junction)
	}
	return f.Err
}
