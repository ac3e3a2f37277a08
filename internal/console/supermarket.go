package console

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"pedal/internal/library"
	"pedal/internal/patients"
	"pedal/internal/record"
	"pedal/internal/scene/shop"
	"pedal/internal/scene/shop/exposure"
	"pedal/internal/scene/shop/shopsim"
	"pedal/internal/session"
	"pedal/world/market"
)

func (c *Console) supermarketRoutes() {
	c.handle("GET /supermarket", shows("Supermarket", "supermarket", c.supermarketPage))
	c.handle("POST /visits", c.accepts(c.startVisit))
	c.handle("GET /patients/{code}/ladder", shows("Patients", "ladder", c.ladderPage))
	c.handle("POST /patients/{code}/ladder", c.accepts(c.giveLadder))
}

type supermarketView struct {
	Patients []record.Listed
	Patient  string
	Shop     shopChoice
	Usual    exposure.Exposure
}

func (c *Console) supermarketPage(r *http.Request) (page[supermarketView], error) {
	list, err := patients.List(c.store, "")
	choice, choiceErr := c.shopChoice(r.FormValue("patient"), false)
	return page[supermarketView]{"Supermarket", supermarketView{list.Patients, r.FormValue("patient"), choice, exposure.UsualExposure()}}, cmp.Or(err, choiceErr)
}

// shopChoice is the shops and ways of moving, with those of a patient's last visit chosen.
type shopChoice struct {
	Layouts []string
	Layout  string // one of them, or sameShop
	Last    shop.Setup
}

// sameShop stands for the shop of their last visit, where that is not among the layouts. No layout can have this name.
const sameShop = "/same"

func (c *Console) shopChoice(code string, simulated bool) (choice shopChoice, err error) {
	layouts := library.Layouts(c.data)
	choice.Layouts, err = layouts.Names()
	if err != nil || code == "" {
		return choice, err
	}
	last, err := shop.LastVisit(c.store, code, simulated)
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
func (c *Console) startVisit(f *form) (_ done, err error) {
	o := shop.Options{
		Options: session.Options{Patient: f.text("patient"), Simulated: string(oneOf(f, "script", shopsim.WithBasket, shopsim.WithCart)), Seed: c.seed},
		Step:    f.whole("step"), Standing: f.ticked("standing"),
		Travel: oneOf(f, "travel", shopsim.Teleport, shopsim.Smooth, shopsim.HoldToWalk),
	}
	if o.Step == 0 {
		o.Exposure = new(f.exposure(""))
	}
	if f.text("layout") == sameShop {
		o.SameShop, err = shop.LastVisit(c.store, o.Patient, o.Simulated != "")
	} else {
		o.Layout, err = library.Layouts(c.data).Path(f.text("layout"))
	}
	if f.err != nil || err != nil {
		return done{}, cmp.Or(f.err, err)
	}
	return c.start(f, "Preparing the shop…", o, func() string {
		now, _ := c.ladderOf(o.Patient, o.Simulated != "") // one that cannot be read is not the one shown
		return ladderVersion(now)
	})
}

// exposure reads the inputs of one visit, whose names end in a suffix.
func (f *form) exposure(suffix string) exposure.Exposure {
	for _, name := range []string{"items", "crowd", "noise", "nearness", "staring"} {
		if suffix != "" && f.values.Has(name+suffix) {
			f.needed(name + suffix) // in a ladder, a blank is not 0
		}
	}
	number := func(name string) float64 { return *cmp.Or(f.number(name+suffix), new(0.0)) }
	e := exposure.Exposure{
		Title: f.text("title" + suffix), Start: exposure.Start(f.text("start" + suffix)), Items: f.whole("items" + suffix), Minutes: number("minutes"),
		Dials: exposure.Dials{Crowd: f.whole("crowd" + suffix), Noise: number("noise"), Nearness: number("nearness"), Staring: number("staring"), Counters: -1},
	}
	if f.ticked("counters" + suffix) {
		e.Counters = f.whole("counters" + suffix)
	}
	for event := range strings.FieldsFuncSeq(f.text("events"+suffix), func(r rune) bool { return strings.ContainsRune(",;\n", r) }) {
		var timed exposure.Timed
		if err := timed.UnmarshalText([]byte(event)); err != nil && strings.TrimSpace(event) != "" {
			f.err = cmp.Or(f.err, refusef("events"+suffix, "cannot read the event %.40q: give its second and its name, such as 30 jar", strings.TrimSpace(event)))
		} else if err == nil {
			e.Timeline = append(e.Timeline, timed)
		}
	}
	var blames []string
	for _, name := range []string{"title", "items", "minutes", "crowd", "noise", "nearness", "staring", "counters"} {
		blames = append(blames, name, name+suffix)
	}
	f.err = cmp.Or(f.err, blame(e.Check(), blames...))
	return e
}

// ladderRow is a step of a ladder as its row of the page.
type ladderRow struct {
	shop.LadderStep
	Number int
	Events string
}

// ladder is how far up their ladder a patient is.
type ladder = shop.LadderProgress

// ladderOf is nil for a patient with none.
func (c *Console) ladderOf(code string, simulated bool) (*ladder, error) {
	return shop.LadderOf(c.store, code, simulated)
}

type ladderView struct {
	Given   *ladder // nil until one is
	Advance int
	Rows    []ladderRow
}

func ladderVersion(l *shop.LadderProgress) string {
	if l == nil {
		return ""
	}
	given := exposure.Ladder{Advance: l.Advance}
	for _, step := range l.Steps {
		given.Steps = append(given.Steps, step.Exposure)
	}
	return version(given)
}

func (c *Console) ladderPage(r *http.Request) (page[patientView[ladderView]], error) {
	return patientTab(c, r, "ladder", func(v *patientView[ladderView]) error {
		shown, err := c.ladderOf(v.Code, false)
		v.Version, v.More.Given = ladderVersion(shown), shown
		if shown == nil {
			usual := exposure.DefaultLadder()
			shown = &shop.LadderProgress{Advance: usual.Advance}
			for _, step := range usual.Steps {
				shown.Steps = append(shown.Steps, shop.LadderStep{Exposure: step})
			}
		}
		v.More.Advance = shown.Advance
		for i, step := range shown.Steps {
			var events []string
			for _, timed := range step.Timeline {
				text, _ := timed.MarshalText() // it cannot fail
				events = append(events, strings.NewReplacer("_", " ", "counters", "tills").Replace(string(text)))
			}
			v.More.Rows = append(v.More.Rows, ladderRow{step, i + 1, strings.Join(events, ", ")})
		}
		return err
	})
}

func (c *Console) giveLadder(f *form) (done, error) {
	code, ladder := f.PathValue("code"), exposure.Ladder{Advance: exposure.UsualAdvance}
	if f.values.Has("advance") && f.needed("advance") != nil {
		ladder.Advance = f.whole("advance")
	}
	for row := 1; f.values.Has(fmt.Sprint("title-", row)); row++ {
		ladder.Steps = append(ladder.Steps, f.exposure(fmt.Sprint("-", row)))
	}
	switch {
	case f.err != nil:
		return done{}, f.err
	case ladder.Advance < 0 || ladder.Advance > exposure.WorstDistress:
		return done{}, refusef("advance", "give a distress from 0 to %d", exposure.WorstDistress)
	case version(ladder) == f.text("version") && !f.ticked("restart"):
		return done{Say: "Nothing was changed.", Stay: true}, nil
	}
	err := c.ifUnchanged(f, func() (string, error) {
		now, err := c.ladderOf(code, false)
		return ladderVersion(now), err
	}, func() error {
		_, err := shop.GiveLadder(c.store, shop.GiveLadderOptions{Code: code, Ladder: &ladder, Restart: f.ticked("restart")})
		return err
	})
	return done{Say: "The ladder is saved.", Go: "/?patient=" + url.QueryEscape(code)}, err
}
