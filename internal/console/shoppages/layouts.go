package shoppages

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"pedal/internal/console/clinic"
	"pedal/internal/console/plain"
	"pedal/internal/console/web"
	"pedal/internal/library"
	"pedal/internal/scene/shop/layouts"
	"pedal/world/market"
)

func (c *pages) layoutRoutes() {
	c.Handle("GET /layouts", web.Shows(c.Server, "Supermarket", "layouts", c.layoutsPage))
	c.Handle("POST /layouts/new", c.Accepts(c.newLayout))
	c.Handle("POST /layouts/import", c.AcceptsFiles(market.MaxFileSize, c.importLayout))
	c.Handle("POST /layouts/forget", c.Accepts(clinic.ForgetFrom(library.Layouts(c.Data), "/layouts")))
	c.Handle("GET /layouts/file", c.layoutFile)
	c.Handle("GET /layouts/edit", web.Shows(c.Server, "Supermarket", "layout", c.layoutPage))
	c.Handle("GET /layouts/draft", web.Answers(c.layoutDraft))
	c.Handle("POST /layouts/check", web.Answers(checkLayout))
	c.Handle("POST /layouts/save", web.Answers(c.saveLayout))
	c.Handle("POST /layouts/picture", c.layoutPicture)
}

func (c *pages) layoutsPage(*http.Request) (web.Page[[]string], error) {
	names, err := library.Layouts(c.Data).Names()
	return web.Page[[]string]{Title: "Supermarket layouts", Data: names}, err
}

func editorOf(name string) string { return "/layouts/edit?layout=" + url.QueryEscape(name) }

func (c *pages) newLayout(f *web.Form) (_ web.Done, err error) {
	draft := layouts.Draft{Name: f.Text("name"), Layout: market.BuiltIn()}
	if size := f.Text("size"); size != "" {
		others, _ := library.Layouts(c.Data).Names() // they only vary the shop
		if draft.Layout, err = market.Generate(market.Size(size), c.Seed+uint64(len(others))); err != nil {
			return web.Done{}, err
		}
	}
	if draft, err = layouts.Save(c.Data, draft); err != nil {
		return web.Done{}, web.Refusef("name", "%v", err)
	}
	return web.Done{Go: editorOf(draft.Name)}, nil
}

func (c *pages) importLayout(f *web.Form) (web.Done, error) {
	file := f.File("layout")
	if f.Err != nil {
		return web.Done{}, f.Err
	}
	name := cmp.Or(f.Text("name"), strings.TrimSuffix(file.Name, filepath.Ext(file.Name)))
	_, err := layouts.Keep(c.Data, name, file.Path)
	if problems := (market.Problems{}); errors.As(err, &problems) {
		first, _, _ := strings.Cut(problems[0].String(), ": make one with")
		err = web.Refusef("layout", "the file cannot be read: %s", first)
	}
	return web.Done{Go: editorOf(name)}, f.InOwnWords(err)
}

func (c *pages) layoutDraft(r *http.Request) (layouts.Draft, error) {
	return layouts.Open(c.Data, r.URL.Query().Get("layout"))
}

func (c *pages) layoutFile(w http.ResponseWriter, r *http.Request) error {
	draft, err := c.layoutDraft(r)
	if err != nil {
		return err
	}
	return web.Download(w, cmp.Or(draft.Name, "Built-in")+".layout", func(w io.Writer) error {
		_, err := w.Write(draft.Layout.Text())
		return err
	})
}

// layoutKit is what the editor must know of a shop's parts.
type layoutKit struct {
	Departments []market.Department
	ShelfKinds  []market.ShelfKind
	Sizes       map[string]float64 // metres, for drawing
}

func (c *pages) layoutPage(r *http.Request) (web.Page[layoutKit], error) {
	_, err := c.layoutDraft(r)
	return web.Page[layoutKit]{Title: "Layout", Data: layoutKit{market.Departments, market.ShelfKinds, map[string]float64{
		"counter-width": market.CounterWidth, "counter-length": market.CounterLength, "lane-width": market.LaneWidth, "spacing": market.Spacing,
		"row-width": market.RowWidth, "row-depth": market.RowDepth, "wall": market.WallThickness, "forecourt": market.Forecourt,
	}}}, err
}

func readDraft(r *http.Request) (layouts.Draft, error) {
	draft, err := web.ReadJSON[layouts.Draft](r, market.MaxFileSize)
	if err == nil && draft.Layout == nil {
		err = errors.New("the request holds no layout")
	}
	return draft, err
}

// editorRemedies replace those that speak of a layout's file.
var editorRemedies = map[string]string{
	": add a line such as":        ": add one",
	": give it a name of its own": ": choose it as the queue of one or more tills",
}

var counterOrName = regexp.MustCompile(`"(\\.|[^"\\])*"|\bcounter`)

// withTills says till where a layout's file says counter, and leaves the names in quotes alone.
func withTills(message string) string {
	return counterOrName.ReplaceAllStringFunc(message, func(found string) string {
		if found == "counter" {
			return "till"
		}
		return found
	})
}

func checkLayout(r *http.Request) (*layouts.Info, error) {
	draft, err := readDraft(r)
	if err != nil {
		return nil, err
	}
	info, err := layouts.Examine(draft.Layout)
	if err != nil {
		return nil, err
	}
	for i := range info.Problems {
		problem := &info.Problems[i]
		for remedy, instead := range editorRemedies {
			if cause, _, found := strings.Cut(problem.Message, remedy); found {
				problem.Message = cause + instead
			}
		}
		problem.Message = plain.Sentence(withTills(problem.Message))
	}
	return info, nil
}

func (c *pages) saveLayout(r *http.Request) (layouts.Draft, error) {
	draft, err := readDraft(r)
	if err == nil {
		draft, err = layouts.Save(c.Data, draft)
	}
	if errors.Is(err, layouts.ErrChanged) {
		err = web.Refusal{Status: http.StatusConflict, Message: err.Error()}
	}
	return draft, err
}

func (c *pages) layoutPicture(w http.ResponseWriter, r *http.Request) error {
	draft, err := readDraft(r)
	if err != nil {
		return err
	}
	return c.SendPicture(w, r, func(folder string) ([]string, error) {
		if info, err := layouts.Examine(draft.Layout); err != nil || len(info.Problems) > 0 {
			return nil, cmp.Or(err, errors.New("a shop with problems cannot be built: mend them first"))
		}
		path := filepath.Join(folder, "draft.layout")
		args := []string{"shop", "picture", "--layout=" + path, "--shoppers=12", "--seconds=2", "--camera=" + r.URL.Query().Get("camera")}
		return args, os.WriteFile(path, draft.Layout.Text(), 0o600)
	})
}
