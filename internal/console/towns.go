package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"

	"pedal/internal/library"
	"pedal/internal/towns"
	"pedal/world/town/importer"
)

// mapLimit is in bytes, and takes the PBF of most whole countries.
const mapLimit = 4 << 30

func (c *Console) townRoutes() {
	c.handle("GET /towns", shows("Towns", "towns", c.townsPage))
	c.handle("POST /towns/search", answers(c.searchWorld))
	c.handle("POST /towns/fetch", c.accepts(c.fetchTown))
	c.handle("POST /towns/import", c.acceptsFiles(mapLimit, c.importTown))
	c.handle("POST /towns/copy", c.accepts(c.copyBuiltInTown))
	c.handle("POST /towns/forget", c.accepts(forgetFrom(library.Towns(c.data), "/towns")))
	c.oneTownRoutes()
}

type townLibrary struct {
	Names                           []string
	Patient                         string // who the links are for
	Warning, Limit                  string
	LeastRadius, MostFetch, MostCut int
}

func (c *Console) mapServers() towns.MapServers {
	return towns.MapServers{Data: c.data, Server: os.Getenv(towns.MapServerVariable)}
}

func (c *Console) townsPage(r *http.Request) (page[townLibrary], error) {
	names, err := library.Towns(c.data).Names()
	return page[townLibrary]{"Towns", townLibrary{
		names, r.FormValue("patient"), c.mapServers().Warning(), fmt.Sprint(mapLimit>>30, " GB"), importer.MinRadius, towns.MaxFetchRadius, importer.MaxRadius,
	}}, err
}

var errNotAgreed = refusef("agreed", "nothing was sent: read the warning, and tick the box if you agree")

type worldSearch struct {
	Place  string
	Agreed bool
}

type worldPlace struct {
	Name  string `json:"name"`
	About string `json:"about"`
	At    string `json:"at"`
}

func (c *Console) searchWorld(r *http.Request) (places []worldPlace, err error) {
	asked, err := readJSON[worldSearch](r, formLimit)
	if err != nil {
		return nil, err
	} else if !asked.Agreed {
		return nil, errNotAgreed
	}
	found, err := c.mapServers().Search(r.Context(), asked.Place)
	for _, place := range found {
		places = append(places, worldPlace{place.Name, place.About, place.At.String()})
	}
	return places, err
}

func (c *Console) fetchTown(f *form) (done, error) {
	if !f.ticked("agreed") {
		return done{}, errNotAgreed
	}
	radius := radiusOf(f, towns.MaxFetchRadius)
	return c.makeTown(f, "town", "fetch", "--yes", radius, "--", cmp.Or(f.text("at"), f.text("place")))
}

func (c *Console) importTown(f *form) (done, error) {
	args := []string{"town", "import", f.file("map").Path}
	if around := f.text("around"); around != "" {
		args = append(args, "--around="+around, radiusOf(f, importer.MaxRadius))
	}
	if side := f.text("traffic"); side != "" {
		args = append(args, "--traffic="+side)
	}
	return c.makeTown(f, args...)
}

func radiusOf(f *form, most int) (flag string) {
	radius := f.whole("radius")
	if radius < importer.MinRadius || radius > most {
		f.err = cmp.Or(f.err, refusef("radius", "give a radius of %d to %d metres", importer.MinRadius, most))
	}
	return fmt.Sprint("--radius=", radius)
}

// makeTown runs a command that keeps a town in the library, under the form's name.
func (c *Console) makeTown(f *form, args ...string) (done, error) {
	name, replace := f.text("name"), f.ticked("replace")
	if f.err != nil {
		return done{}, f.err
	}
	if _, err := library.Towns(c.data).Vacancy(name, replace); err != nil {
		return done{}, refusef("name", "%v", err)
	}
	args = append([]string{"--keep=" + name, fmt.Sprint("--replace=", replace)}, args...)
	made := whoseTown{Name: name}
	made.Code = f.text("patient")
	return c.startJob(f, "Starting…", func(ctx context.Context, progress func(string)) (done, error) {
		_, err := runChild[struct{}](ctx, c, progress, args...)
		return done{Say: name + " is ready.", Go: made.Address("/towns/town") + "&tab=about"}, f.inOwnWords(err)
	})
}

// inOwnWords calls each upload in an error by the name that it came with.
func (f *form) inOwnWords(err error) error {
	for _, file := range f.files {
		if err != nil && strings.Contains(err.Error(), file.Path) {
			err = errors.New(strings.ReplaceAll(err.Error(), file.Path, "“"+file.Name+"”"))
		}
	}
	return err
}

func (c *Console) copyBuiltInTown(f *form) (done, error) {
	name := f.text("name")
	if _, err := library.Towns(c.data).Vacancy(name, false); err != nil {
		return done{}, refusef("name", "%v", err)
	}
	_, err := runChild[struct{}](f.Context(), c, nil, "town", "keep", "--", name)
	return done{Go: "/towns/town?tab=streets&town=" + url.QueryEscape(name)}, err
}

func forgetFrom(library library.Library, list string) func(*form) (done, error) {
	return func(f *form) (done, error) {
		gone, err := library.Forget(f.text("name"))
		return done{Say: "Deleted " + gone.Name + ".", Go: list}, err
	}
}
