package shop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"pedal/internal/display"
	"pedal/internal/equipment"
	"pedal/internal/record"
	"pedal/internal/scene/shop/exposure"
	"pedal/internal/scene/shop/layouts"
	"pedal/internal/scene/shop/shopsim"
	"pedal/internal/scene/shop/shopview"
	"pedal/internal/session"
	"pedal/world/market"
)

// Options ask for a visit to the supermarket. With a Patient and no Exposure, it is the next step of their ladder.
type Options struct {
	session.Options     // Simulated is a shopsim.Script
	ShopperOptions      // of its Crowd, a visit takes only StartEmpty: the rest is in the Exposure
	Step            int // of the ladder, from 1; 0 for the next
	Exposure        *exposure.Exposure
	Travel          shopsim.Travel // left out, teleporting
	Standing        bool
	Camera          shopview.Camera // watch through it, with no patient and no record
	// Market is a shop that is built already, in place of Layout. It has been open for a while, even through a camera.
	Market *market.Market
	// SameShop is an earlier visit, whose shop is used in place of Layout: as its file is now, or if that is gone, as it was.
	SameShop *Visit

	out *output
}

func (Options) Scene() session.Scene { return Scene{} }

// Run runs the supermarket on equipment opened for it. Whoever shops in it is recorded and scored. With no
// screen and nothing to show, the shoppers run alone. It calls records only if it needs them.
func Run(ctx context.Context, records func() (*record.Store, error), with equipment.Options, o Options) (result session.Result, err error) {
	err = o.Files.write(func(out *output) error {
		o.out = out
		if with.Display != display.None || !o.onlyShoppers() {
			store, err := records()
			if err != nil {
				return err
			}
			if result, err = session.Run(ctx, store, with, o); !errors.Is(err, errUnwatched) {
				return err
			}
		}
		alone, err := runShoppers(ctx, o, out, with.Tell)
		if err == nil {
			result = alone
		}
		return err
	})
	return result, err
}

// errUnwatched is from a session that turned out to have no screen, and needs none.
var errUnwatched = errors.New("nobody watches")

// onlyShoppers reports whether nothing but the shoppers matters, if there is no screen.
func (o Options) onlyShoppers() bool {
	return o.Patient == "" && o.Simulated == "" && o.Shot == "" && o.Sound == "" && o.Step == 0 && (o.Exposure == nil || len(o.Exposure.Timeline) == 0)
}

// Plan is a visit that has been decided, and checked.
type Plan struct {
	Options
	setup  Setup
	warmUp float64 // seconds for which the shop has been open

	// Build sets these.
	Simulation *shopsim.Market
	Director   *exposure.Director
	View       *shopview.View // nil with no renderer
}

const (
	usualWarmUp      = 180 // seconds that a shop has been open when a patient comes: long enough for queues to form
	unwatchedSeconds = 60  // for which it runs when nobody could stop it
)

func (o Options) Plan(_ context.Context, s *session.Session) (_ session.Plan, err error) {
	p := &Plan{Options: o}
	if o.Market != nil {
		p.warmUp = usualWarmUp
	} else if err := p.openShop(s.Store); err != nil {
		return nil, err
	}
	p.Travel, p.out = cmp.Or(o.Travel, shopsim.Teleport), cmp.Or(o.out, new(output))
	p.setup = Setup{Exposure: *cmp.Or(o.Exposure, new(exposure.UsualExposure())), Shop: p.Market.Layout.Shop.Name, Layout: p.Layout, Travel: string(p.Travel), Standing: o.Standing}
	switch err = p.setup.Check(); {
	case err != nil:
	case o.Camera != "" && (s.Patient != "" || s.Simulated != ""):
		err = errors.New("a camera watches the shop with no patient in it: give --camera, or --patient or --script")
	case s.Patient != "":
		err = p.recall(s)
	case o.Step != 0:
		err = errors.New("a step is of a patient's ladder: name them with --patient")
	}
	if err == nil && s.Simulated == "" && slices.ContainsFunc(p.setup.Timeline, exposure.Timed.Rates) {
		err = errors.New("a person gives their own ratings: take distress and sickness out of the events, or add --script")
	}
	s.Unrecorded, s.Crowd = o.Camera != "", true
	return p, err
}

func (p *Plan) openShop(store *record.Store) (err error) {
	if p.SameShop != nil {
		p.Layout = p.SameShop.Visit.Layout
		if _, missing := os.Stat(p.Layout); missing != nil {
			p.Market, err = storedMarket(store, p.SameShop.ID)
			return err
		}
	}
	if p.Market, err = layouts.OpenMarket(p.Layout); err == nil && p.Layout != "" {
		p.Layout, err = filepath.Abs(p.Layout)
	}
	return err
}

// recall finds the patient's place on their ladder.
func (p *Plan) recall(s *session.Session) error {
	earlier, err := visitsOf(s.Store, s.Patient)
	if s.Simulated == "" { // or every visit would have the same list, and the same people in the same places
		s.Seed += uint64(len(earlier))
	}
	if err != nil || p.Exposure != nil {
		return err
	}
	ladder, err := ladderAfter(s.Store, s.Patient, earlier, s.Simulated != "")
	switch {
	case err != nil, ladder == nil && p.Step == 0:
		return err
	case ladder == nil:
		return noLadder(s.Patient)
	case p.Step < 0 || p.Step > len(ladder.Steps):
		return fmt.Errorf("the ladder of %s has no step %d: choose 1 to %d", s.Patient, p.Step, len(ladder.Steps))
	}
	// At the top, the last step is kept up.
	p.setup.Ladder, p.setup.Step = ladder.id, cmp.Or(p.Step, ladder.Next, len(ladder.Steps))
	p.setup.Exposure = ladder.Steps[p.setup.Step-1].Exposure
	return nil
}

func (p *Plan) Fit(s *session.Session) error {
	const scriptedPatience = 1800 // seconds
	e := s.Equipment
	switch nobody := !e.Info().Visible && !e.Operated && s.Simulated == ""; {
	case nobody && p.onlyShoppers() && s.Store != nil:
		return errUnwatched
	case p.Crowd.Close:
		return errors.New("--close is for the shoppers alone: give --display none, and no patient, script, event or picture")
	case nobody && s.Patient != "" && s.Seconds == 0 && p.setup.Minutes == 0:
		return fmt.Errorf("with the display %q nobody can shop: give --script basket for a scripted patient", e.Info().Kind)
	case nobody && s.Patient == "":
		s.Seconds = cmp.Or(s.Seconds, unwatchedSeconds)
		if s.Sound == "" {
			p.Camera, s.Unrecorded = cmp.Or(p.Camera, shopview.AisleCamera), true
		}
	case s.Simulated != "":
		s.Seconds = cmp.Or(s.Seconds, scriptedPatience)
	}
	if p.Camera == "" && !p.Crowd.StartEmpty {
		p.warmUp = usualWarmUp
	}
	return nil
}
