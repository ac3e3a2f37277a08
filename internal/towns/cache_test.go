package towns

import (
	"path/filepath"
	"testing"

	"pedal/internal/scene/ride"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/testenv"
	"pedal/navigation/geom"
	"pedal/world/town"
)

func TestALabelledSpotIsShownByItsLabelAndNeverSpoken(t *testing.T) {
	open, err := new(Cache).Open(PatientTown{})
	if err != nil {
		t.Fatal(err)
	}
	usual, err := PlanJourney(open.town, JourneyOptions{})
	if err != nil {
		t.Fatal(err)
	}
	middle := usual.Route.At(usual.Route.Length() / 2)
	spot := "Tea @ Two @" + open.town.Projection.LatLon(middle.Vec).String()
	way, err := planning.journeyThrough(open.town, Version(open.town), JourneyOptions{To: spot})
	if got, want := planning.describeJourney(way), "Station to Tea @ Two ("; err != nil || way.To != spot || got[:len(want)] != want {
		t.Fatalf("it is kept as %q and shown as %q: %v", way.To, got, err)
	}
	again, err := PlanJourney(open.town, JourneyOptions{To: way.To})
	if err != nil || again.To.Access.Dist(middle.Vec) > 5 || (&ride.Plan{Journey: again}).destination().Name != "" {
		t.Errorf("found again, it is %+v: %v", again.To, err)
	}
	if name := "Tea @ Two"; town.Plain(name) != name {
		t.Errorf("a name with no position became %q", town.Plain(name))
	}
}

// BenchmarkDragStep is Pedal's share of one step of dragging a route across the middle of a town.
func BenchmarkDragStep(b *testing.B) {
	for _, path := range testenv.Data(b, "osm/*.pbf") {
		b.Run(filepath.Base(path), func(b *testing.B) {
			open, err := new(Cache).Open(PatientTown{Town: path})
			if err != nil {
				b.Fatal(err)
			}
			at := func(x, z float64) string { return open.town.Projection.LatLon(geom.V(x, z)).String() }
			for step := 0; b.Loop(); step++ {
				if _, err := open.Route(JourneyOptions{From: at(-400, 0), To: at(400, 0), Via: []string{at(0, float64(step%60)*5)}}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
