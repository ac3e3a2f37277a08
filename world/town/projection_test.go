package town

import (
	"math"
	"math/rand/v2"
	"testing"

	"pedal/navigation/geom"
)

// metresApart is for points close together, from the ellipsoid's two radii of curvature.
func metresApart(a, b LatLon) float64 {
	const major, eccentricitySquared = 6378137, 0.00669437999014
	sin, cos := math.Sincos((a.Lat + b.Lat) / 2 * geom.Degree)
	w := math.Sqrt(1 - eccentricitySquared*sin*sin)
	north := major * (1 - eccentricitySquared) / (w * w * w) * (b.Lat - a.Lat) * geom.Degree
	return math.Hypot(north, major/w*cos*geom.Wrap((b.Lon-a.Lon)*geom.Degree))
}

func TestProjectionIsTrueAnywhere(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 1))
	centres := []LatLon{{0, 0}, {90, 0}, {-90, 0}, {89.99, 10}, {-16.8, 180}, {65, -179.999}}
	for range 200 {
		centres = append(centres, LatLon{180*chance.Float64() - 90, 360*chance.Float64() - 180})
	}
	for _, centre := range centres {
		p := Projection{centre}
		for range 20 {
			from := geom.Forward(7 * chance.Float64()).Scale(21000 * chance.Float64())
			a, b := p.LatLon(from), p.LatLon(from.Add(geom.Forward(7*chance.Float64())))
			if metres, drift := metresApart(a, b), p.Local(a).Dist(from); !(math.Abs(metres-1) < 1e-4 && drift < 1e-4) {
				t.Fatalf("about %v, at %v: a metre is %.6f m, and a round trip drifts %g m", centre, from, metres, drift)
			}
		}
	}
}

func TestNorthIsMinusZAndTheFarSideIsFar(t *testing.T) {
	p := Projection{LatLon{10, 179.9999}}
	if at := p.Local(LatLon{10.001, -179.999}); at.X < 100 || at.X > 130 || at.Z > -100 {
		t.Errorf("north-east over the date line is at %v", at)
	}
	if at := p.Local(LatLon{-10, 0}); at.Len() < 1e7 {
		t.Errorf("the far side is at %v", at)
	}
}

func TestPositionsAndLengthsAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{"51.5,-0.25", " (51.5, −0.25) ", "51.5°N 0.25°W", "51,5; -0,25", "geo:51.5,-0.25"} {
		if at, err := ParseLatLon(text); at != (LatLon{51.5, -0.25}) {
			t.Errorf("%q: %v, %v", text, at, err)
		}
	}
	for _, text := range []string{"", "51.5", "91,0", "0,181", "NaN,0"} {
		if _, err := ParseLatLon(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
	for text, want := range map[string]float64{"12": 12, "12 m": 12, "12,5": 12.5, "40 ft": 12.192, "574'": 174.9552, `7'4"`: 2.2352, "tall": 0, "-3": 0, "3 floors": 0} {
		if got, ok := Metres(text); math.Abs(got-want) > 1e-9 || ok != (want > 0) {
			t.Errorf("%q: %v, %v", text, got, ok)
		}
	}
}
