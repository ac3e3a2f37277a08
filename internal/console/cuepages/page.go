package cuepages

import (
	"net/http"
	"slices"
	"strconv"

	"pedal/assets/photo"
	"pedal/internal/audio/speech"
	"pedal/internal/console/patientpages"
	"pedal/internal/console/web"
	"pedal/internal/record"
	"pedal/internal/scene/ride/cues"
	"pedal/internal/scene/ride/cues/album"
)

// cuesView is the page. Number is 0 while the plan has no route.
type cuesView struct {
	HasPlan bool
	Routes  []record.Journey // all of the plan's, in its order
	Number  int
	Way     record.Journey

	Guide        cues.Guide
	Junctions    []junctionView
	Unplaced     photoViews
	Spares       photoViews
	Untranslated string // a warning, of all their routes
	Passages     []passageView
	Orphans      []lineView // recordings of words that the guide no longer says
	Recorded     int
	Limits       limits
}

type limits struct{ Words, Name, Seconds, PhotoBytes int }

func (c *pages) cuesPage(r *http.Request) (web.Page[patientpages.View[cuesView]], error) {
	return patientpages.Tab(c.Clinic, r, "cues", func(page *patientpages.View[cuesView]) error {
		v, plan := &page.More, patientpages.PlanOf(c.Store, page.Code, false)
		if v.HasPlan = plan != nil; plan == nil || !plan.HasRoutes() {
			return nil
		}
		number, _ := strconv.Atoi(r.URL.Query().Get("route"))
		// Other pages know a route by its id.
		if i := slices.IndexFunc(plan.Routes, func(way record.Journey) bool { return strconv.FormatInt(way.ID, 10) == r.URL.Query().Get("id") }); i >= 0 {
			number = i + 1
		}
		o, err := c.open(page.Code, number)
		if err != nil {
			return err
		}
		*v = cuesView{
			HasPlan: true, Routes: plan.Routes, Number: o.Number, Way: o.Way, Guide: o.choices.Guide, Junctions: o.junctions(),
			Limits: limits{cues.LongestWords, cues.LongestName, speech.LongestRecording, photo.MaxBytes},
		}
		page.Version = web.Version(v.Guide)
		if v.Unplaced, v.Spares, err = c.unused(o); err != nil {
			return err
		}
		if v.Untranslated, err = album.Untranslated(c.Store, o.Code); err != nil {
			return err
		}
		return c.listLines(v, o)
	})
}

// Stretch is one junction, or several plain ones in a row, which are folded away.
type Stretch struct {
	Junctions   []junctionView
	Folded      bool
	First, Last int
}

// Stretches lists the route's junctions as the page shows them.
func (v cuesView) Stretches() (all []Stretch) {
	for _, j := range v.Junctions {
		folded := j.Plain && !j.Changed && len(j.Photos) == 0 && len(j.Hidden) == 0 && j.OtherWords == ""
		if len(all) == 0 || !folded || !all[len(all)-1].Folded {
			all = append(all, Stretch{Folded: folded, First: j.Number})
		}
		last := &all[len(all)-1]
		last.Junctions, last.Last = append(last.Junctions, j), j.Number
	}
	return all
}

func (c *pages) changeGuide(f *web.Form) (web.Done, error) {
	code := f.PathValue("code")
	guide := cues.Guide{Called: f.Text("called"), Person: web.OneOf(f, "guide", "robot", "person") == "person", Streets: f.Ticked("streets")}
	if f.Err != nil {
		return web.Done{}, f.Err
	}
	current := func() (string, error) {
		choices, err := cues.Read(c.Store, code)
		return web.Version(choices.Guide), err
	}
	return web.Done{Say: "The guide is saved, for all their routes."}, c.IfUnchanged(f, current, func() error {
		return cues.Change(c.Store, code, func(choices *cues.Choices) error { return web.Blame(choices.SetGuide(guide), "name", "called") })
	})
}
