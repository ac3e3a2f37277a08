package patients

import (
	"fmt"
	"io"
	"strings"
	"time"

	"pedal/internal/languages"
	"pedal/internal/person"
	"pedal/internal/record"
	"pedal/internal/record/consent"
	"pedal/internal/therapy"
	"pedal/internal/tilecache"
	"pedal/internal/towns"
	"pedal/internal/words"
	"pedal/navigation/route"
)

// Change is what to set for a patient. What is nil stays as it is.
type Change struct {
	Code                            string
	Name, Group, Language, Recovery *string
	Person                          person.Change
	Consent                         *bool // to every purpose
	Fade                            *bool
	RestAfter                       *float64 // minutes
	HeartCeiling                    *float64 // beats a minute; 0 for none
	Resistance, ResistanceLimit     *float64 // percent
	FollowSlope                     *bool
	Assist                          *string
	AssistStrength                  *float64
	As, Steering                    *string
	NoSteps                         *bool
	WalkingSpeed                    *float64 // metres a second
	Cars                            *int
	// These have the units of sim.Comfort.
	TopSpeed, Acceleration, TurnRate, Gain, Vignette *float64
	SnapTurns, OfferSpeed                            *bool
	// SlowStart lowers their speeds and turns offers of more on. What else is given overrules it.
	SlowStart bool
}

// AutoSteering, as a Change's Steering, leaves the choice to the way of travelling.
const AutoSteering = "auto"

func (c Change) apply(store *record.Store, p *record.Patient) error {
	settings, comfort := &p.Settings, &p.Settings.Comfort
	if c.SlowStart {
		settings.StartSlowly()
	}
	replace(&p.Name, c.Name)
	replace(&p.Group, c.Group)
	replace(&settings.Recovery, (*therapy.Recovery)(c.Recovery))
	replace(&settings.Fade, c.Fade)
	replace(&settings.RestAfter, c.RestAfter)
	replace(&settings.HeartCeiling, c.HeartCeiling)
	replace(&settings.Resistance, c.Resistance)
	replace(&settings.ResistanceLimit, c.ResistanceLimit)
	replace(&settings.FollowSlope, c.FollowSlope)
	settings.SetAssistance((*therapy.Assist)(c.Assist), c.AssistStrength)
	replace(&settings.As, (*route.Traveller)(c.As))
	replace(&settings.NoSteps, c.NoSteps)
	replace(&settings.WalkingSpeed, c.WalkingSpeed)
	replace(&settings.Cars, c.Cars)
	replace(&settings.Steering, (*therapy.Steering)(c.Steering))
	if settings.Steering == AutoSteering {
		settings.Steering = ""
	}
	replace(&comfort.TopSpeed, c.TopSpeed)
	replace(&comfort.Acceleration, c.Acceleration)
	replace(&comfort.TurnRate, c.TurnRate)
	replace(&comfort.Gain, c.Gain)
	replace(&comfort.Vignette, c.Vignette)
	replace(&comfort.SnapTurns, c.SnapTurns)
	replace(&settings.OfferSpeed, c.OfferSpeed)
	// They keep the language that they have, even if its file has gone.
	if c.Language != nil && languages.Tidy(*c.Language) != settings.Language {
		book, err := languages.OpenIn(store, *c.Language)
		if err != nil {
			return err
		}
		settings.Language = book.Language
	}
	return c.Person.Check()
}

// finish sets what is kept apart from the patient's own row, once apply has checked it.
func (c Change) finish(store *record.Store) (Details, error) {
	if c.Consent != nil {
		if err := store.SetConsent(c.Code, *c.Consent, "", consent.Purposes...); err != nil {
			return Details{}, err
		}
	}
	if err := person.Set(store, c.Code, c.Person); err != nil {
		return Details{}, err
	}
	return DetailsOf(store, c.Code)
}

func replace[T any](value, with *T) {
	if with != nil {
		*value = *with
	}
}

// Add starts a record, with the default for whatever is not given.
func Add(store *record.Store, c Change) (Details, error) {
	patient := record.Patient{Code: c.Code, Settings: therapy.DefaultSettings()}
	if err := c.apply(store, &patient); err != nil {
		return Details{}, err
	}
	if err := store.AddPatient(patient); err != nil {
		return Details{}, err
	}
	return c.finish(store)
}

// Set changes a patient's details and settings. Earlier rides keep theirs.
func Set(store *record.Store, c Change) (Details, error) {
	if err := store.ChangePatient(c.Code, func(p *record.Patient) error { return c.apply(store, p) }); err != nil {
		return Details{}, err
	}
	return c.finish(store)
}

// Erased is what erasing a patient removed.
type Erased struct {
	Code string `json:"code"`
	record.Erased
}

// Erase leaves no trace of a patient in the data folder or the daily backups.
func Erase(store *record.Store, code string) (Erased, error) {
	erased, err := store.Erase(code)
	erasedAtAll := err == nil
	if err == nil && len(erased.Unreadable) > 0 {
		err = fmt.Errorf("%s is erased from the records, but may remain in %s, which this release cannot read: delete what you no longer need",
			code, strings.Join(erased.Unreadable, " and "))
	}
	if err == nil && erased.Unreached != "" {
		err = fmt.Errorf("%s is erased from the records, but not yet from the daily backups in %s, which is not there or holds none: connect its disk, and the next daily backup erases them", code, erased.Unreached)
	}
	// A town in the cache may be the last sign of where they lived.
	if erasedAtAll {
		towns.Forget()
		if failure := tilecache.Default().Clear(); failure != nil && err == nil {
			err = fmt.Errorf("%s is erased from the records, but the scenery of their town may remain (%v): delete that file", code, failure)
		}
	}
	result := Erased{code, erased}
	if err != nil && result.Caveats() != "" {
		err = fmt.Errorf("%w. %s", err, strings.TrimSuffix(result.Caveats(), "."))
	}
	return result, err
}

// Caveats tells of the copies that may still hold the patient, or hold another with the same code.
func (e Erased) Caveats() string {
	var said []string
	for _, dir := range e.UnreachedEarlier {
		said = append(said, fmt.Sprintf("Not erased from the earlier daily backups in %s, which is not there or holds none. If they still exist, connect their disk, and the next daily backup erases them.", dir))
	}
	if len(e.Encrypted) > 0 {
		said = append(said, fmt.Sprintf("Erasing cannot reach inside what is encrypted: %s. Delete any of those that is a backup with the patient in it.", strings.Join(e.Encrypted, " and ")))
	}
	if len(e.Namesakes) > 0 {
		said = append(said, fmt.Sprintf("A different patient with the code %[1]s is in %[2]s, and is not erased. Erasing %[1]s again would erase that patient.", e.Code, strings.Join(e.Namesakes, " and ")))
	}
	return strings.Join(said, " ")
}

func (e Erased) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Erased %s and %s.\n", e.Code, words.Counted(e.Rides, "session"))
	for _, name := range e.Routes {
		fmt.Fprintf(w, "Forgot the saved route %s, which nobody else had.\n", words.OneLine(name))
	}
	for _, name := range e.Plans {
		fmt.Fprintf(w, "Took their route out of the plan %s, since nobody else had it.\n", words.OneLine(name))
	}
	for _, path := range e.Copies {
		fmt.Fprintf(w, "Also erased from %s.\n", path)
	}
	if caveats := e.Caveats(); caveats != "" {
		fmt.Fprintln(w, caveats)
	}
	fmt.Fprintln(w, "Reports, exports, encrypted backups, and backups that you saved elsewhere are not touched. No restore here brings the patient back.")
}

// NoteOptions are a note on a patient, or on one of their rides.
type NoteOptions struct {
	Code string
	Ride int64 // 0 for none
	Text string
}

// Noted is a note that was kept.
type Noted struct {
	Code string `json:"code"`
	record.Note
}

// AddNote keeps a note, with the time.
func AddNote(store *record.Store, o NoteOptions) (Noted, error) {
	note := record.Note{Ride: o.Ride, Written: time.Now().Truncate(time.Second), Text: o.Text}
	return Noted{o.Code, note}, store.AddNote(o.Code, note)
}

func (n Noted) WriteText(w io.Writer) { fmt.Fprintf(w, "Noted for %s.\n", n.Code) }
