package cues

import (
	"pedal/assets/phrases"
	"pedal/assets/sounds"
	"pedal/behaviour/guide"
	"pedal/internal/audio/speech"
	"pedal/internal/languages"
	"pedal/internal/record"
	"pedal/internal/scene/ride/script"
	"pedal/internal/towns"
	"pedal/navigation/route"
	"pedal/world/town/edits"
)

// Request names the ride that a sheet is for.
type Request struct {
	Patient  string // empty for nobody's ride, which has only Pedal's own cues
	Language string
	As       route.Traveller
	Journey  *towns.Journey // in the town of Own; it may have no route
	Own      edits.Edited
}

// Sheet is all the cues of one ride.
type Sheet struct {
	Book      *phrases.Book // as this patient is spoken to
	Person    bool          // the guide is a person, and not the robot
	Landmarks []guide.Landmark
	Decisions []Decision              // one for each of the route's junctions
	Voices    map[string]*sounds.Clip // recordings, by their exact words
}

// Decision is the cue before one junction.
type Decision struct {
	guide.Prompt
	Usual    guide.Prompt // as Pedal would have it with that landmark
	Junction Junction
	Offered  []script.Sighting // the landmarks that can be seen from there, best first
	Hidden   []int             // their own Landmarks that stand there, out of sight
	Photo    []byte            // a cleaned picture of the real junction, or nil
	Panorama []byte            // likewise, all round; its middle is the way that they come in facing
}

// Open makes a ride's sheet. With no patient, the store may be nil. No picture is decoded.
func Open(store *record.Store, r Request) (Sheet, error) {
	choices, err := Read(store, r.Patient)
	if err != nil {
		return Sheet{}, err
	}
	sheet, err := choices.Sheet(store, r)
	if err != nil || r.Patient == "" {
		return sheet, err
	}
	for i := range sheet.Decisions {
		d := &sheet.Decisions[i]
		if key := choices.ShownAt(d.Junction, false); key != "" && err == nil {
			d.Photo, err = store.Photograph(r.Patient, key)
		}
		if key := choices.ShownAt(d.Junction, true); key != "" && err == nil {
			d.Panorama, err = store.Photograph(r.Patient, key)
		}
	}
	if err != nil {
		return Sheet{}, err
	}
	sheet.Voices, err = readVoices(store, r.Patient)
	return sheet, err
}

// Sheet is what Open gives, without the photographs and voices themselves.
func (c *Choices) Sheet(store *record.Store, r Request) (Sheet, error) {
	book, err := languages.OpenIn(store, r.Language)
	if err != nil {
		return Sheet{}, err
	}
	if r.As == route.Walker {
		book = book.OnFoot()
	}
	written := script.New(r.Journey, r.Own, script.Options{Language: r.Language, Streets: c.Streets})
	sheet := Sheet{Book: book.Addressing(c.Called), Person: c.Person, Landmarks: written.Landmarks}
	for i, junction := range Junctions(r.Own.Town, r.Journey.Route) {
		prompt := written.Prompt(i)
		if chosen := c.LandmarkAt(junction); chosen != nil && chosen.Landmark == nil {
			prompt = written.BarePrompt(i)
		} else if chosen != nil {
			// One that is out of sight now is not named: Pedal's own choice stands in.
			if seen, found := chosen.Landmark.Among(r.Own.Town, written.Landmarks, written.Offered[i]); found {
				prompt = written.PromptBy(i, seen)
			}
		}
		usual, wording := prompt, c.WordingAt(junction)
		prompt.Words, prompt.Silent = wording.WordsIn(r.Language), wording.Silent
		prompt.Plain = prompt.Plain && wording.Words == "" && !wording.Always && c.ShownAt(junction, false) == ""
		sheet.Decisions = append(sheet.Decisions, Decision{Prompt: prompt, Usual: usual, Junction: junction, Offered: written.Offered[i], Hidden: written.Hidden[i]})
	}
	return sheet, nil
}

// readVoices leaves a recording that cannot be read to the synthetic voice, so that the ride goes ahead.
func readVoices(store *record.Store, patient string) (map[string]*sounds.Clip, error) {
	recorded, err := store.RecordedWords(patient)
	if err != nil {
		return nil, err
	}
	voices := map[string]*sounds.Clip{}
	for _, words := range recorded {
		file, err := store.Recording(patient, words)
		if err != nil {
			return nil, err
		}
		if clip, err := speech.ReadWAV(file); err == nil {
			voices[words] = clip
		}
	}
	return voices, nil
}

// Prompts are the decisions as the guide takes them.
func (s Sheet) Prompts() (prompts []guide.Prompt) {
	for _, decision := range s.Decisions {
		prompts = append(prompts, decision.Prompt)
	}
	return prompts
}
