package console

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"pedal/internal/library"
	"pedal/internal/scene/shop/layouts"
	"pedal/world/market"
)

func (c *Console) layoutRoutes() {
	c.handle("GET /layouts", shows("Supermarket", "layouts", c.layoutsPage))
	c.handle("POST /layouts/new", c.accepts(c.newLayout))
	c.handle("POST /layouts/import", c.acceptsFiles(market.MaxFileSize, c.importLayout))
	c.handle("POST /layouts/forget", c.accepts(forgetFrom(library.Layouts(c.data), "/layouts")))
	c.handle("GET /layouts/file", c.layoutFile)
	c.handle("GET /layouts/edit", shows("Supermarket", "layout", c.layoutPage))
	c.handle("GET /layouts/draft", answers(c.layoutDraft))
	c.handle("POST /layouts/check", answers(checkLayout))
	c.handle("POST /layouts/save", answers(c.saveLayout))
	c.handle("POST /layouts/picture", c.layoutPicture)
}

func (c *Console) layoutsPage(*http.Request) (page[[]string], error) {
	names, err := library.Layouts(c.data).Names()
	return page[[]string]{"Supermarket layouts", names}, err
}

func editorOf(name string) string { return "/layouts/edit?layout=" + url.QueryEscape(name) }

func (c *Console) newLayout(f *form) (_ done, err error) {
	draft := layouts.Draft{Name: f.text("name"), Layout: market.BuiltIn()}
	if size := f.text("size"); size != "" {
		others, _ := library.Layouts(c.data).Names() // they only vary the shop
		if draft.Layout, err = market.Generate(market.Size(size), c.seed+uint64(len(others))); err != nil {
			return done{}, err
		}
	}
	if draft, err = layouts.Save(c.data, draft); err != nil {
		return done{}, refusef("name", "%v", err)
	}
	return done{Go: editorOf(draft.Name)}, nil
}

func (c *Console) importLayout(f *form) (done, error) {
	file := f.file("layout")
	if f.err != nil {
		return done{}, f.err
	}
	name := cmp.Or(f.text("name"), strings.TrimSuffix(file.Name, filepath.Ext(file.Name)))
	_, err := layouts.Keep(c.data, name, file.Path)
	if problems := (market.Problems{}); errors.As(err, &problems) {
		first, _, _ := strings.Cut(problems[0].String(), ": make one with")
		err = refusef("layout", "the file cannot be read: %s", first)
	}
	return done{Go: editorOf(name)}, f.inOwnWords(err)
}

func (c *Console) layoutDraft(r *http.Request) (layouts.Draft, error) {
	return layouts.Open(c.data, r.URL.Query().Get("layout"))
}

func (c *Console) layoutFile(w http.ResponseWriter, r *http.Request) error {
	draft, err := c.layoutDraft(r)
	if err != nil {
		return err
	}
	return download(w, cmp.Or(draft.Name, "Built-in")+".layout", func(w io.Writer) error {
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

func (c *Console) layoutPage(r *http.Request) (page[layoutKit], error) {
	_, err := c.layoutDraft(r)
	return page[layoutKit]{"Layout", layoutKit{market.Departments, market.ShelfKinds, map[string]float64{
		"counter-width": market.CounterWidth, "counter-length": market.CounterLength, "lane-width": market.LaneWidth, "spacing": market.Spacing,
		"row-width": market.RowWidth, "row-depth": market.RowDepth, "wall": market.WallThickness, "forecourt": market.Forecourt,
	}}}, err
}

func readDraft(r *http.Request) (layouts.Draft, error) {
	draft, err := readJSON[layouts.Draft](r, market.MaxFileSize)
	if err == nil && draft.Layout == nil {
		err = errors.New("the request holds no layout")
	}
	return draft, err
}

// editorRemedies replace those that speak of a layout's file.
var editorRemedies = map[string]string{
	": add a line such as":        ": add one",
	": give it a name of its own": ": choose it as the queue of one or more counters",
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
		problem.Message = sentence(problem.Message)
	}
	return info, nil
}

func (c *Console) saveLayout(r *http.Request) (layouts.Draft, error) {
	draft, err := readDraft(r)
	if err == nil {
		draft, err = layouts.Save(c.data, draft)
	}
	if errors.Is(err, layouts.ErrChanged) {
		err = refusal{status: http.StatusConflict, Message: err.Error()}
	}
	return draft, err
}

func (c *Console) layoutPicture(w http.ResponseWriter, r *http.Request) error {
	draft, err := readDraft(r)
	if err != nil {
		return err
	}
	return c.sendPicture(w, r, func(folder string) ([]string, error) {
		if info, err := layouts.Examine(draft.Layout); err != nil || len(info.Problems) > 0 {
			return nil, cmp.Or(err, errors.New("a shop with problems cannot be built: mend them first"))
		}
		path := filepath.Join(folder, "draft.layout")
		args := []string{"shop", "picture", "--layout=" + path, "--shoppers=12", "--seconds=2", "--camera=" + r.URL.Query().Get("camera")}
		return args, os.WriteFile(path, draft.Layout.Text(), 0o600)
	})
}
