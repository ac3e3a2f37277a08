package ridesim

import (
	"fmt"

	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/internal/travel"
	"pedal/navigation/route"
)

// Try has the perfect rider travel a route through empty streets, with free and with guided
// steering, and says where they got stuck if they did.
func Try(ways *travel.Ways, r *route.Route) error {
	if err := try(ways, r, nil); err != nil {
		return err
	}
	return try(ways, r, new(Guidance))
}

func try(ways *travel.Ways, r *route.Route, guidance *Guidance) error {
	const patience = 60 * sim.Rate // steps with no progress
	t, comfort := ways.Town, sim.DefaultComfort()
	scene, err := NewTown(TownOptions{
		Town: t, Lesson: guide.Lesson{Streets: ways.Streets, Route: r}, Start: r.Start().Pos, Heading: r.Heading(0, 4), Comfort: comfort, As: r.As,
		Lines: ways.For(r.As), Guidance: guidance,
	})
	if err != nil {
		return err
	}
	rider := NewScriptedRider(ScriptedRiderOptions{Profile: Perfect, Route: r, Search: ways.For(r.As).NewSearch(), Comfort: comfort})
	progress, farthest := route.NewProgress(r, t.Grid), 0.0
	for stalled := 0; !progress.Arrived; stalled++ {
		in := Input{State: action.Rest()}
		rider.Drive(scene.Snapshot(), &in.State)
		scene.Step(&in)
		progress.Move(scene.Snapshot().Player.At)
		if progress.Along > farthest+1 {
			farthest, stalled = progress.Along, 0
		} else if stalled > patience {
			return fmt.Errorf("a simulated rider got stuck %.0f m along the route, at %v: add a place on the way that leads round that spot", farthest, t.Projection.LatLon(r.At(farthest).Vec))
		}
	}
	return nil
}
