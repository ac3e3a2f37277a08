package console

import (
	"bytes"
	"embed"
	"html/template"
	"io"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"pedal/internal/datafolder"
	"pedal/internal/record"
	"pedal/internal/scene/ride/ridereport"
	"pedal/internal/towns"
	"pedal/internal/words"
)

//go:embed pages static
var files embed.FS

// page is what a template is given. Its "main" block gets Data.
type page[T any] struct {
	Title string
	Data  T
}

// section is a link of the navigation.
type section struct{ Name, Path string }

var sections = []section{
	{"Today", "/"}, {"Live", "/live"}, {"Patients", "/patients"}, {"Towns", "/towns"}, {"Routes", "/routes"},
	{"Supermarket", "/supermarket"}, {"Review", "/review"}, {"Equipment", "/equipment"},
}

// framed is a page with what surrounds it.
type framed[T any] struct {
	page[T]
	Name, Section string
	Sections      []section
	Script, Style bool
	Erasures      int // so far; a page drops what the browser kept from before the last
}

// dataKey finds the data folder in a request's context.
type dataKey struct{}

func erasuresBefore(r *http.Request) (count int) {
	data, _ := r.Context().Value(dataKey{}).(string)
	log, _ := datafolder.AuditLog(data) // a log that cannot be read must not keep a page from being shown
	for _, entry := range log {
		if entry.Action == "erase" {
			count++
		}
	}
	return count
}

var templateFuncs = template.FuncMap{
	"counted": words.Counted, "minutes": words.Minutes, "percent": words.Percent, "count": words.Count,
	"journey": towns.JourneyTitle, "kind": ridereport.Kind, "outcome": ridereport.Outcome, "sentence": sentence,
	"capital": words.Capital, "day": words.Day,
	"next": func(n int) int { return n + 1 },
	"choose": func(chosen string, pairs ...string) (c choices) {
		for pair := range slices.Chunk(pairs, 2) {
			c.Options = append(c.Options, option{pair[0], pair[1]})
		}
		c.Chosen = chosen
		return c
	},
	"date": func(t time.Time) string { return t.Local().Format("2 Jan 2006") },
	"time": func(t time.Time) string { return t.Local().Format("2 Jan 2006, 15:04") },
}

// option is one line of a list to choose from.
type option struct{ Value, Text string }

// choices are the options of a select element, for the "options" template.
type choices struct {
	Options []option
	Chosen  string
}

// shows makes a handler that fills pages/NAME.html, under one of the sections.
// The page loads static/NAME.js and static/NAME.css if there are such files.
func shows[T any](section, name string, gather func(*http.Request) (page[T], error)) handler {
	parsed := sync.OnceValues(func() (*template.Template, error) {
		return template.New("frame.html").Funcs(templateFuncs).ParseFS(files, "pages/frame.html", "pages/*.part.html", "pages/"+name+".html")
	})
	script, style := embedded("static/"+name+".js"), embedded("static/"+name+".css")
	return func(w http.ResponseWriter, r *http.Request) error {
		content, err := gather(r)
		if err != nil {
			return showTrouble(w, r, section, err)
		}
		layout, err := parsed()
		if err != nil {
			return err
		}
		var text bytes.Buffer
		if err := layout.Execute(&text, framed[T]{content, name, section, sections, script, style, erasuresBefore(r)}); err != nil {
			return err
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = text.WriteTo(w) // the browser has gone
		return nil
	}
}

func showTrouble(w http.ResponseWriter, r *http.Request, section string, err error) error {
	refused := refusalOf(err)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(refused.status)
	return shows(section, "trouble", func(*http.Request) (page[string], error) {
		return page[string]{"This page cannot be shown", refused.Message}, nil
	})(w, r)
}

func embedded(name string) bool {
	_, err := fs.Stat(files, name)
	return err == nil
}

// staticTypes are stated, since Windows' registry often calls a script plain text.
var staticTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}

var errNoPage = refusal{status: http.StatusNotFound, Message: "there is no page at this address"}

func (c *Console) frameRoutes() {
	c.handle("GET /", func(w http.ResponseWriter, r *http.Request) error { return showTrouble(w, r, "", errNoPage) })
	c.handle("GET /static/{file...}", func(w http.ResponseWriter, r *http.Request) error {
		content, err := files.ReadFile("static/" + r.PathValue("file"))
		if err != nil {
			return errNoPage
		}
		w.Header().Set("Content-Type", staticTypes[path.Ext(r.URL.Path)])
		_, _ = w.Write(content) // the browser has gone
		return nil
	})
	c.handle("GET /static/scenes/{name}", func(w http.ResponseWriter, r *http.Request) error {
		scene, err := c.scenes.Of(record.Session{Scene: strings.TrimSuffix(r.PathValue("name"), ".js")})
		if err != nil {
			return errNoPage
		}
		w.Header().Set("Content-Type", staticTypes[".js"])
		_, _ = io.WriteString(w, scene.About().Script) // the browser has gone
		return nil
	})
	c.handle("GET /jobs", answers(c.jobs.unreported))
	c.handle("GET /jobs/{id}", answers(c.jobs.look))
	c.handle("POST /jobs/{id}/cancel", answers(c.jobs.cancel))
}
