package planning

import (
	"testing"

	"pedal/internal/therapy"
	"pedal/internal/towns"
	"pedal/world/town"
)

func TestADayThatIsDueIsInWords(t *testing.T) {
	next := PlannedRide{Title: "practice", Phase: therapy.Practice, Due: "2026-03-02", Early: true}
	if got := next.String(); got != "practice, due on Monday 2 March" {
		t.Error(got)
	}
}

func TestALabelledSpotIsShownByItsLabelAndNeverSpoken(t *testing.T) {
	mapped, err := towns.Open(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	usual, err := towns.PlanJourney(mapped, towns.JourneyOptions{})
	if err != nil {
		t.Fatal(err)
	}
	middle := usual.Route.At(usual.Route.Length() / 2)
	spot := "Tea @ Two @" + mapped.Projection.LatLon(middle.Vec).String()
	way, err := journeyThrough(mapped, towns.Version(mapped), "", towns.JourneyOptions{To: spot})
	if got, want := describeJourney(way), "Station to Tea @ Two ("; err != nil || way.To != spot || got[:len(want)] != want {
		t.Fatalf("it is kept as %q and shown as %q: %v", way.To, got, err)
	}
	again, err := towns.PlanJourney(mapped, towns.JourneyOptions{To: way.To})
	if err != nil || again.To.Access.Dist(middle.Vec) > 5 || again.To.Kind != town.Position {
		t.Errorf("found again, it is %+v: %v", again.To, err)
	}
	if name := "Tea @ Two"; town.Plain(name) != name {
		t.Errorf("a name with no position became %q", town.Plain(name))
	}
}
