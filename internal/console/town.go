package console

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

	"pedal/assets/photo"
	"pedal/internal/library"
	"pedal/internal/patients"
	"pedal/internal/record"
	"pedal/internal/towns"
	"pedal/internal/webmap"
	"pedal/internal/words"
	"pedal/world/town/edits"
)

// Every request about one town names it, and any patient, in its address.
func (c *Console) oneTownRoutes() {
	c.handle("GET /towns/town", shows("Towns", "town", c.townPage))
	c.handle("GET /towns/chart", answers(c.townChart))
	c.handle("GET /towns/edits", answers(c.townEdits))
	c.handle("POST /towns/picture", c.townPicture)
	c.handle("POST /towns/landmark", c.acceptsFiles(photo.MaxBytes, c.editsTown(landmarkArguments)))
	c.handle("GET /towns/places", answers(c.townPlaces))
	c.handle("POST /towns/street", c.accepts(c.editsTown(streetArguments)))
}

// whoseTown is a town of the library, as a patient or nobody sees it.
type whoseTown struct {
	towns.PatientTown
	Name string // "" is the built-in one
}

func (c *Console) whoseTown(r *http.Request) (_ whoseTown, err error) {
	query := r.URL.Query()
	t := whoseTown{Name: query.Get("town")}
	t.Store, t.Code = c.store, query.Get("patient")
	t.Town, err = library.Towns(c.data).Path(t.Name)
	return t, err
}

// Address is a path of the console, about this town.
func (t whoseTown) Address(path string) string {
	return path + "?" + url.Values{"town": {t.Name}, "patient": {t.Code}}.Encode()
}

func (c *Console) openTown(r *http.Request) (*towns.Snapshot, error) {
	t, err := c.whoseTown(r)
	if err != nil {
		return nil, err
	}
	return c.towns.Open(t.PatientTown)
}

// townChoice is the town and the patient of a page, and the others that it could show.
type townChoice struct {
	whoseTown
	Towns    []string
	Patients []record.Listed
}

func (c *Console) townChoice(r *http.Request) (choice townChoice, err error) {
	if choice.whoseTown, err = c.whoseTown(r); err != nil {
		return choice, err
	}
	if choice.Towns, err = library.Towns(c.data).Names(); err != nil {
		return choice, err
	}
	list, err := patients.List(c.store, "")
	choice.Patients = list.Patients
	return choice, err
}

type oneTown struct {
	townChoice
	Account    towns.Account
	PhotoLimit string
}

func (c *Console) townPage(r *http.Request) (shown page[oneTown], err error) {
	choice, err := c.townChoice(r)
	if err != nil {
		return shown, err
	}
	open, err := c.towns.Open(choice.PatientTown)
	if err != nil {
		return shown, err
	}
	info := open.Info()
	return page[oneTown]{cmp.Or(choice.Name, info.Name), oneTown{choice, info.Account(), words.Size(photo.MaxBytes)}}, nil
}

func (c *Console) townChart(r *http.Request) (*webmap.Map, error) {
	open, err := c.openTown(r)
	if err != nil {
		return nil, err
	}
	return open.WebMap(), nil
}

func (c *Console) townPlaces(r *http.Request) ([]webmap.Place, error) {
	open, err := c.openTown(r)
	if err != nil {
		return nil, err
	}
	return open.Matches(r.FormValue("text")), nil
}

// townEdits is all that has been changed in a town.
type townEdits struct {
	Streets   []towns.StreetChange `json:"streets"`
	Landmarks []towns.Landmark     `json:"landmarks"`
	Version   string               `json:"version"`
}

func (c *Console) townEdits(r *http.Request) (townEdits, error) {
	open, err := c.openTown(r)
	if err != nil {
		return townEdits{}, err
	}
	all := townEdits{Streets: open.Changes, Landmarks: open.Landmarks}
	all.Version = version(all)
	return all, nil
}

// editsTown runs the command that a form asks for, unless the town has changed under it.
func (c *Console) editsTown(command func(*form, whoseTown) []string) func(*form) (done, error) {
	return func(f *form) (done, error) {
		t, err := c.whoseTown(f.Request)
		if err != nil {
			return done{}, err
		}
		args := append([]string{"--town=" + t.Town}, command(f, t)...)
		if f.err != nil {
			return done{}, f.err
		}
		return done{Say: "Saved.", Stay: true}, c.ifUnchanged(f, func() (string, error) {
			now, err := c.townEdits(f.Request)
			return now.Version, err
		}, func() error {
			_, err := runChild[struct{}](context.WithoutCancel(f.Context()), c, nil, args...)
			return f.inOwnWords(err)
		})
	}
}

func landmarkArguments(f *form, t whoseTown) []string {
	if t.Code == "" {
		f.err = refusef("", "landmarks belong to one patient: choose the patient first")
	}
	kind, building := f.text("do"), f.text("building")
	args := []string{"landmark", kind, "--patient=" + t.Code}
	switch edits.Kind(kind) {
	case edits.Rename:
		return append(args, "--", building, f.text("name"))
	case edits.Colour:
		return append(args, "--roof="+f.text("roof"), "--", building, f.text("walls"))
	case edits.Photo:
		return append(args, "--facing="+f.text("facing"), fmt.Sprint("--stretch=", f.ticked("stretch")), "--", building, f.file("photo").Path)
	case edits.Home:
		return append(args, "--name="+f.text("name"), "--", building)
	case edits.Fill:
		return args
	case "undo":
		return append(args, "--", f.text("number"))
	}
	f.err = refusef("", "%.20q is no change to a building", kind)
	return nil
}

func streetArguments(f *form, _ whoseTown) []string {
	switch kind := f.text("do"); kind {
	case "close":
		return []string{"street", kind, "--", f.text("at")}
	case "open":
		return append([]string{"street", kind, "--name=" + f.text("name"), "--"}, f.values["at"]...)
	case "undo":
		return []string{"street", kind, "--", f.text("number")}
	default:
		f.err = refusef("", "%.20q is no change to a street", kind)
		return nil
	}
}

// riderView is a place to look at, or else a place to stand and the degrees to face.
type riderView struct {
	Towards, At string
	Facing      float64
}

func (c *Console) townPicture(w http.ResponseWriter, r *http.Request) error {
	t, err := c.whoseTown(r)
	if err != nil {
		return err
	}
	view, err := readJSON[riderView](r, formLimit)
	if err != nil {
		return err
	}
	args := []string{"town", "picture", t.Town, "--patient=" + t.Code}
	if view.Towards != "" {
		args = append(args, "--towards="+view.Towards)
	} else {
		args = append(args, "--at="+view.At, fmt.Sprint("--facing=", view.Facing))
	}
	return withoutPositions(c.sendPicture(w, r, func(string) ([]string, error) { return args, nil }))
}

// sendPicture answers with what a command draws. The command may keep its input in the folder.
func (c *Console) sendPicture(w http.ResponseWriter, r *http.Request, command func(folder string) ([]string, error)) error {
	folder, err := os.MkdirTemp(c.scratch, "picture")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	args, err := command(folder)
	if err != nil {
		return err
	}
	path := filepath.Join(folder, "picture.jpg")
	if _, err := runChild[struct{}](r.Context(), c, nil, append(args, "--size=960x540", "--output="+path)...); err != nil {
		return err
	}
	picture, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, picture) // in base 64, so that pictures and refusals come the same way
}
