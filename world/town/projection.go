package town

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/unicode/norm"

	"pedal/navigation/geom"
)

// The WGS 84 ellipsoid.
const (
	equatorRadius = 6378137.0 // metres
	flattening    = 1 / 298.257223563
	squash        = (1 - flattening) * (1 - flattening) // (polar radius ÷ equator radius)²
)

// Projection maps latitude and longitude to metres about a town's centre. It
// drops points straight onto the plane that touches the Earth there, so it has
// no special case at a pole or the antimeridian, and is true to 0.1% for 280 km.
type Projection struct {
	Centre LatLon
}

// LatLon is a point on the Earth, in WGS 84 degrees.
type LatLon struct{ Lat, Lon float64 }

// Local is where a point lies in the town.
func (p Projection) Local(at LatLon) geom.Vec {
	east, north, up := p.Centre.axes()
	_, _, upThere := at.axes()
	offset := surface(upThere).Sub(surface(up))
	local := geom.V(offset.Dot(east), -offset.Dot(north))
	if upThere.Dot(up) < 0 {
		// The far side of the Earth must not show through.
		return geom.Forward(local.Heading()).Scale(math.Pi * equatorRadius)
	}
	return local
}

// LatLon is the inverse of Local.
func (p Projection) LatLon(at geom.Vec) LatLon {
	east, north, up := p.Centre.axes()
	point := surface(up).Add(east.Mul(at.X)).Sub(north.Mul(at.Z))
	// Stretched to a sphere, the ground is where a line meets it.
	stretch := func(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{v[0], v[1], v[2] / (1 - flattening)} }
	from, along := stretch(point), stretch(up)
	a, b, c := along.Dot(along), from.Dot(along), from.Dot(from)-equatorRadius*equatorRadius
	point = point.Sub(up.Mul(c / (b + math.Sqrt(max(b*b-a*c, 0)))))
	return LatLon{
		Lat: math.Atan2(point[2], squash*math.Hypot(point[0], point[1])) / geom.Degree,
		Lon: math.Atan2(point[1], point[0]) / geom.Degree,
	}
}

// axes are in Earth-centred space.
func (l LatLon) axes() (east, north, up mgl64.Vec3) {
	sinLat, cosLat := math.Sincos(l.Lat * geom.Degree)
	sinLon, cosLon := math.Sincos(l.Lon * geom.Degree)
	return mgl64.Vec3{-sinLon, cosLon, 0}, mgl64.Vec3{-sinLat * cosLon, -sinLat * sinLon, cosLat}, mgl64.Vec3{cosLat * cosLon, cosLat * sinLon, sinLat}
}

// surface is the point of the ellipsoid whose normal is up.
func surface(up mgl64.Vec3) mgl64.Vec3 {
	radius := equatorRadius / math.Sqrt(1-(1-squash)*up[2]*up[2])
	return mgl64.Vec3{up[0], up[1], up[2] * squash}.Mul(radius)
}

// GeoJSON is [lon, lat], to the centimetre.
func (l LatLon) GeoJSON() [2]float64 {
	return [2]float64{math.Round(l.Lon*1e7) / 1e7, math.Round(l.Lat*1e7) / 1e7}
}

// String is LAT,LON as ParseLatLon reads it.
func (l LatLon) String() string { return fmt.Sprintf("%.6f,%.6f", l.Lat, l.Lon) }

// latLonForms are two numbers with decimal points, and two with decimal commas.
var latLonForms = [...]*regexp.Regexp{
	regexp.MustCompile(`^([-+]?\d+(?:\.\d*)?)°?\s*([NS]?)\s*[,;]\s*([-+]?\d+(?:\.\d*)?)°?\s*([EW]?)$`),
	regexp.MustCompile(`^([-+]?\d+[.,]\d+)°?\s*([NS]?)[,;/\s]+([-+]?\d+[.,]\d+)°?\s*([EW]?)$`),
}

// ParseLatLon reads LAT,LON in degrees, as people type it or copy it from a map.
func ParseLatLon(text string) (LatLon, error) {
	at, ok := readLatLon(text)
	if !ok {
		return LatLon{}, fmt.Errorf("%.80q is not a position: give LAT,LON in degrees, such as 51.4615,-0.0787", text)
	}
	if math.Abs(at.Lat) > 90 || math.Abs(at.Lon) > 180 {
		return LatLon{}, fmt.Errorf("%.80q is not on the Earth: give a latitude within ±90, then a longitude within ±180", text)
	}
	return at, nil
}

// IsLatLon reports whether text has the form of a position, even one that is not on the Earth.
func IsLatLon(text string) bool {
	_, ok := readLatLon(text)
	return ok
}

func readLatLon(text string) (LatLon, bool) {
	text = strings.ToUpper(strings.ReplaceAll(norm.NFKC.String(text), "−", "-"))
	text = strings.TrimPrefix(strings.Trim(text, " \t\r\n()\"'"), "GEO:")
	degrees := func(number, side string) float64 {
		n, _ := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64) // too many digits give infinity
		if side == "S" || side == "W" {
			return -math.Abs(n)
		}
		return n
	}
	for _, form := range latLonForms {
		if m := form.FindStringSubmatch(text); m != nil {
			return LatLon{degrees(m[1], m[2]), degrees(m[3], m[4])}, true
		}
	}
	return LatLon{}, false
}
