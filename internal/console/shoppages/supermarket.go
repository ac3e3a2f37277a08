package shoppages

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"pedal/internal/console/clinic"
	"pedal/internal/console/patientpages"
	"pedal/internal/console/web"
	"pedal/internal/library"
	"pedal/internal/patients"
	"pedal/internal/record"
	"pedal/internal/scene/shop"
	"pedal/internal/scene/shop/exposure"
	"pedal/internal/scene/shop/layouts"
	"pedal/internal/scene/shop/shopsim"
	"pedal/internal/session"
	"pedal/internal/towns"
	"pedal/world/market"
)

func (c *pages) supermarketRoutes() {
	c.Handle("GET /supermarket", web.Shows(c.Server, "Supermarket", "supermarket", c.supermarketPage))
	c.Handle("POST /visits", c.Accepts(c.startVisit))
	c.Handle("GET /patients/{code}/ladder", web.Shows(c.Server, "Patients", "ladder", c.ladderPage))
	c.Handle("POST /patients/{code}/ladder", c.Accepts(c.giveLadder))
}

type supermarketView struct {
	Patients []record.Listed
	Patient  string
	Shop     Choice
	Usual    exposure.Exposure
}

func (c *pages) supermarketPage(r *http.Request) (web.Page[supermarketView], error) {
	list, err := patients.List(c.Store, "")
	choice, choiceErr := ChoiceOf(c.Store, r.FormValue("patient"), false)
	return web.Page[supermarketView]{Title: "Supermarket", Data: supermarketView{list.Patients, r.FormValue("patient"), choice, exposure.UsualExposure()}}, cmp.Or(err, choiceErr)
}

// Choice is the shops and ways of moving, with those of a patient's last visit chosen.
type Choice struct {
	Layouts []string
	Layout  string // one of them, or sameShop
	Last    shop.Setup
	Fears   Fears
}

// sameShop stands for the shop of their last visit, where that is not among the layouts. No layout can have this name.
const sameShop = "/same"

// ChoiceOf is what a patient's next visit may be, or anyone's with no code.
func ChoiceOf(store *record.Store, code string, simulated bool) (choice Choice, err error) {
	layouts := library.Layouts(store.Dir())
	choice.Layouts, err = layouts.Names()
	if err != nil || code == "" {
		return choice, err
	}
	if choice.Fears, err = FearsOf(store, code, simulated); err != nil {
		return choice, err
	}
	last, err := shop.LastVisit(store, code, simulated)
	if last == nil {
		return choice, err
	}
	choice.Last = *last.Visit
	if choice.Last.Layout != "" || choice.Last.Shop != market.BuiltIn().Shop.Name {
		choice.Layout = sameShop
	}
	for _, name := range choice.Layouts {
		if path, _ := layouts.Path(name); path == choice.Last.Layout {
			choice.Layout = name
		}
	}
	return choice, err
}

// startVisit takes a step of the patient's ladder, or else the form's own dials.
func (c *pages) startVisit(f *web.Form) (_ web.Done, err error) {
	o := shop.Options{
		Options: session.Options{Patient: f.Text("patient"), Operator: clinic.Operator(f), Simulated: string(web.OneOf(f, "script", shopsim.WithBasket, shopsim.WithCart)), Seed: c.Seed},
		Step:    f.Whole("step"), Standing: f.Ticked("standing"), Fear: readPrediction(f),
		Travel: web.OneOf(f, "travel", shopsim.Teleport, shopsim.Smooth, shopsim.HoldToWalk),
	}
	if o.Fear != nil && o.Patient == "" {
		f.Fail(web.Refusef("patient", "choose the patient whose fear this is"))
	}
	if o.Step == 0 {
		o.Exposure = new(readExposure(f, ""))
	}
	if f.Text("layout") == sameShop {
		o.SameShop, err = shop.LastVisit(c.Store, o.Patient, o.Simulated != "")
	} else if o.Layout, err = library.Layouts(c.Data).Path(f.Text("layout")); o.Layout != "" {
		f.Fail(refuseUnfit(f.Text("layout"), o.Layout))
	}
	if f.Err != nil || err != nil {
		return web.Done{}, cmp.Or(f.Err, err)
	}
	towns.Forget() // or the collector would go through it all during the visit
	return c.Start(f, "Preparing the shop…", o, func() string {
		now, _ := LadderOf(c.Store, o.Patient, o.Simulated != "") // one that cannot be read is not the one shown
		return LadderVersion(now)
	})
}

// refuseUnfit sends the therapist to the editor, since the problems themselves cite lines of a file.
func refuseUnfit(name, path string) error {
	info, err := layouts.Check(path, "")
	if err == nil && len(info.Problems) > 0 {
		err = web.Refusef("layout", "the layout “%s” has problems, so it cannot be visited: mend them under Supermarket, Edit layouts, or choose another shop", name)
	}
	return err
}

// readExposure reads the inputs of one visit, whose names end in a suffix.
func readExposure(f *web.Form, suffix string) exposure.Exposure {
	for _, name := range []string{"items", "crowd", "noise", "nearness", "staring"} {
		if suffix != "" && f.Values.Has(name+suffix) {
			f.Needed(name + suffix) // in a ladder, a blank is not 0
		}
	}
	number := func(name string) float64 { return *cmp.Or(f.Number(name+suffix), new(0.0)) }
	e := exposure.Exposure{
		Title: f.Text("title" + suffix), Start: exposure.Start(f.Text("start" + suffix)), Items: f.Whole("items" + suffix), Minutes: number("minutes"),
		Dials: exposure.Dials{Crowd: f.Whole("crowd" + suffix), Noise: number("noise"), Nearness: number("nearness"), Staring: number("staring"), Counters: -1},
	}
	e.Task = web.OneOf(f, "task"+suffix, exposure.Tasks...)
	if f.Ticked("counters" + suffix) {
		e.Counters = f.Whole("counters" + suffix)
	}
	e.Pressure = f.Text("pressure"+suffix) == "true" || suffix == "" && !f.Values.Has("pressure")
	e.Queue, e.Mood = readSetting(f, "queue"+suffix), readSetting(f, "mood"+suffix)
	for event := range strings.FieldsFuncSeq(f.Text("events"+suffix), func(r rune) bool { return strings.ContainsRune(",;\n", r) }) {
		var timed exposure.Timed
		if err := timed.UnmarshalText([]byte(event)); err != nil && strings.TrimSpace(event) != "" {
			f.Fail(web.Refusef("events"+suffix, "cannot read the event %.40q: give its second and its name, such as 30 jar", strings.TrimSpace(event)))
		} else if err == nil {
			e.Timeline = append(e.Timeline, timed)
		}
	}
	var blames []string
	for _, name := range []string{"task", "title", "items", "minutes", "crowd", "noise", "nearness", "staring", "counters", "queue", "mood"} {
		blames = append(blames, name, name+suffix)
	}
	f.Fail(web.Blame(e.Check(), blames...))
	return e
}

// readSetting reads a dial that may be left alone: by a blank, or by the box beside it.
func readSetting(f *web.Form, name string) (setting exposure.Setting) {
	if f.Ticked("auto-" + name) {
		return setting
	}
	if err := setting.Set(f.Text(name)); err != nil {
		f.Fail(web.Refusef(name, "%s", err))
	}
	return setting
}

// ladderRow is a step of a ladder as its row of the page.
type ladderRow struct {
	shop.LadderStep
	Number int
	Events string
}

// Ladder is how far up their ladder a patient is.
type Ladder = shop.LadderProgress

// LadderOf is nil for a patient with none.
func LadderOf(store *record.Store, code string, simulated bool) (*Ladder, error) {
	return shop.LadderOf(store, code, simulated)
}

type ladderView struct {
	Given   *Ladder // nil until one is
	Advance int
	On      exposure.Criterion
	Rows    []ladderRow
}

// LadderVersion names the steps of a ladder, which may be nil.
func LadderVersion(l *shop.LadderProgress) string {
	if l == nil {
		return ""
	}
	given := exposure.Ladder{Advance: l.Advance, On: l.On}
	for _, step := range l.Steps {
		given.Steps = append(given.Steps, step.Exposure)
	}
	return web.Version(given)
}

// liveWords write an event as the live page names it, which is read back as the same event.
var liveWords = strings.NewReplacer("rush=0", "rush off", "slow_queue=0", "slow queue off", "declined_card=0", "card declined off",
	"declined_card", "card declined", "announcement", "loudspeaker", "jar", "dropped jar", "counters", "tills", "_", " ")

func (c *pages) ladderPage(r *http.Request) (web.Page[patientpages.View[ladderView]], error) {
	return patientpages.Tab(c.Clinic, r, "ladder", func(v *patientpages.View[ladderView]) error {
		shown, err := LadderOf(c.Store, v.Code, false)
		v.Version, v.More.Given = LadderVersion(shown), shown
		if shown == nil {
			usual := exposure.DefaultLadder()
			shown = &shop.LadderProgress{Advance: usual.Advance}
			for _, step := range usual.Steps {
				shown.Steps = append(shown.Steps, shop.LadderStep{Exposure: step})
			}
		}
		v.More.Advance, v.More.On = shown.Advance, shown.On
		for i, step := range shown.Steps {
			var events []string
			for _, timed := range step.Timeline {
				text, _ := timed.MarshalText() // it cannot fail
				events = append(events, liveWords.Replace(string(text)))
			}
			v.More.Rows = append(v.More.Rows, ladderRow{step, i + 1, strings.Join(events, ", ")})
		}
		return err
	})
}

func (c *pages) giveLadder(f *web.Form) (web.Done, error) {
	code, ladder := f.PathValue("code"), exposure.Ladder{Advance: exposure.UsualAdvance}
	if f.Values.Has("advance") && f.Needed("advance") != nil {
		ladder.Advance = f.Whole("advance")
	}
	ladder.On = web.OneOf(f, "advance_on", exposure.OnFear, exposure.OnBoth)
	for row := 1; f.Values.Has(fmt.Sprint("title-", row)); row++ {
		ladder.Steps = append(ladder.Steps, readExposure(f, fmt.Sprint("-", row)))
	}
	switch {
	case f.Err != nil:
		return web.Done{}, f.Err
	case ladder.Advance < 0 || ladder.Advance > exposure.WorstDistress:
		return web.Done{}, web.Refusef("advance", "give a rating from 0 to %d", exposure.WorstDistress)
	case web.Version(ladder) == f.Text("version") && !f.Ticked("restart"):
		return web.Done{Say: "Nothing was changed.", Stay: true}, nil
	}
	err := c.IfUnchanged(f, func() (string, error) {
		now, err := LadderOf(c.Store, code, false)
		return LadderVersion(now), err
	}, func() error {
		_, err := shop.GiveLadder(c.Store, shop.GiveLadderOptions{Code: code, Ladder: &ladder, Restart: f.Ticked("restart")})
		return err
	})
	return web.Done{Say: "The ladder is saved.", Go: "/?patient=" + url.QueryEscape(code)}, err
}
