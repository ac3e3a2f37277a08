package look

import (
	"math"

	"pedal/assets/mesh"
)

// ColourName is the plainest word for a colour: red, orange, yellow, green,
// blue, purple, pink, brown, black, white or grey.
func ColourName(c mesh.Colour) string {
	r, g, b := float64(c.R)/255, float64(c.G)/255, float64(c.B)/255
	high, low := max(r, g, b), min(r, g, b)
	chroma, light := high-low, (high+low)/2
	hue := math.Mod(math.Atan2(math.Sqrt(3)*(g-b), 2*r-g-b)*180/math.Pi+360, 360) // degrees
	warm := hue >= 16 && hue < 70
	switch drab := chroma < 0.1; {
	case high < 0.15 || drab && light < 0.28:
		return "black"
	case light > 0.84 && (drab || warm && chroma < 0.2):
		return "white"
	case drab:
		return "grey"
	case warm && hue < 55 && (high < 0.7 || hue < 38 && chroma < 0.35):
		return "brown"
	case warm && hue < 40:
		return "orange"
	case warm && high >= 0.7:
		return "yellow"
	case hue >= 16 && hue < 182:
		return "green"
	case hue >= 182 && hue < 260:
		return "blue"
	case hue >= 260 && hue < 315:
		return "purple"
	case light > 0.68 || hue >= 315 && hue < 340 && high > 0.7:
		return "pink"
	}
	return "red"
}
