package present

import (
	"context"
	"sync"

	"pedal/internal/session"
	"pedal/internal/tilecache"
	"pedal/internal/towns"
	"pedal/internal/view"
	"pedal/world/town"
	"pedal/world/town/scenery"
	"pedal/world/town/scenery/buildings"
)

// PrepareScenery starts on the scenery of a journey, whose town is mapped with a patient's changes.
// The result waits for it. It is nil for equipment that shows nothing.
func PrepareScenery(s *session.Session, mapped *town.Town, j *towns.Journey, dressing buildings.Dressing) func() view.Source {
	renderer := s.Equipment.Renderer()
	if renderer == nil {
		return nil
	}
	source := sync.OnceValue(func() view.Source {
		own := scenery.Furnished(j.Site(), j.Furniture(), scenery.Options{Atlas: renderer.Atlas(), Dressing: dressing, Route: j.Route})
		return view.CachedTownSource(own, tilecache.Default(), mapped, renderer.Atlas())
	})
	go source()
	return source
}

// RehearseScenery caches a town's tiles before PrepareScenery needs them.
func RehearseScenery(ctx context.Context, s *session.Session, mapped *town.Town) {
	if s.Equipment.Renderer() != nil {
		tilecache.Default().Complete(ctx, mapped)
	}
}
