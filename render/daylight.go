package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// It is always late spring, in either hemisphere.
	declination = 14 * math.Pi / 180
	// The sun sinks no lower than this sine, so night is a long, light dusk: a
	// dark street would frighten the rider, and teach nothing.
	lowestSun = 0.16
	// Above this sine the light is that of full day.
	highSun = 0.55
)

// palette is the light at one time of day, in linear colour.
type palette struct{ sunlight, skylight, bounce, zenith, horizon mgl32.Vec3 }

// Shade is kept light, since old eyes adapt slowly and may take a dark patch for a hole.
var (
	day = palette{
		sunlight: mgl32.Vec3{0.82, 0.73, 0.56},
		skylight: mgl32.Vec3{0.58, 0.61, 0.68},
		bounce:   mgl32.Vec3{0.66, 0.59, 0.48},
		zenith:   mgl32.Vec3{0.13, 0.32, 0.74},
		horizon:  mgl32.Vec3{0.68, 0.78, 0.87},
	}
	golden = palette{
		sunlight: mgl32.Vec3{1.10, 0.72, 0.38},
		skylight: mgl32.Vec3{0.60, 0.57, 0.63},
		bounce:   mgl32.Vec3{0.54, 0.45, 0.38},
		zenith:   mgl32.Vec3{0.15, 0.28, 0.60},
		horizon:  mgl32.Vec3{0.86, 0.72, 0.58},
	}
	twilight = palette{
		sunlight: mgl32.Vec3{0.20, 0.12, 0.08},
		skylight: mgl32.Vec3{0.42, 0.41, 0.52},
		bounce:   mgl32.Vec3{0.36, 0.30, 0.27},
		zenith:   mgl32.Vec3{0.07, 0.14, 0.40},
		horizon:  mgl32.Vec3{0.62, 0.45, 0.38},
	}
)

func (p palette) towards(q palette, t float32) palette {
	mix := func(a, b mgl32.Vec3) mgl32.Vec3 { return a.Add(b.Sub(a).Mul(t)) }
	return palette{mix(p.sunlight, q.sunlight), mix(p.skylight, q.skylight), mix(p.bounce, q.bounce), mix(p.zenith, q.zenith), mix(p.horizon, q.horizon)}
}

// sunAt is the direction of the sun, which may be below the horizon.
func sunAt(hour, latitude float32) mgl32.Vec3 {
	sinHour, cosHour := math.Sincos(float64(hour-12) * math.Pi / 12)
	sinLat, cosLat := math.Sincos(float64(latitude))
	sinDec, cosDec := math.Sincos(math.Copysign(declination, float64(latitude)))
	return mgl32.Vec3{
		float32(-cosDec * sinHour),
		float32(sinLat*sinDec + cosLat*cosDec*cosHour),
		float32(sinLat*cosDec*cosHour - cosLat*sinDec),
	}
}

// light sets the sun and the colours of the air.
func (f *frameBlock) light(hour, latitude float32) {
	f.sun = sunAt(hour, latitude)
	f.dusk = unit(1 - (f.sun.Y()+lowestSun/2)/lowestSun)
	p := golden.towards(day, unit((f.sun.Y()-lowestSun)/(highSun-lowestSun))).towards(twilight, f.dusk)
	f.sunlight, f.skylight, f.bounce, f.zenith, f.horizon = p.sunlight, p.skylight, p.bounce, p.zenith, p.horizon
	if f.sun.Y() < lowestSun {
		sin, cos := math.Sincos(math.Atan2(float64(f.sun.X()), float64(f.sun.Z())))
		level := sqrt(1 - lowestSun*lowestSun)
		f.sun = mgl32.Vec3{float32(sin) * level, lowestSun, float32(cos) * level}
	}
}

// lightIndoors is the bright, even light of a shop: the lamps act as a weak sun
// nearly overhead, whose shadows only stand things on the floor.
func (f *frameBlock) lightIndoors() {
	f.sun, f.dusk = mgl32.Vec3{0.26, 0.95, 0.17}.Normalize(), 0
	f.sunlight, f.skylight, f.bounce = mgl32.Vec3{0.27, 0.26, 0.23}, mgl32.Vec3{0.86, 0.85, 0.82}, mgl32.Vec3{0.78, 0.75, 0.69}
	f.zenith, f.horizon = day.zenith, day.horizon
}
