package towns

import (
	"path/filepath"
	"testing"

	"pedal/internal/testenv"
	"pedal/navigation/geom"
)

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
