package action

import "math"

// FullSpeed is the wheel speed, in m/s, of a held key or a full trigger.
const FullSpeed = 4.0

// deadZone is the part of a stick's travel in which a worn one rests.
const deadZone = 0.15

// Stick turns a raw stick or trigger, -1 to 1, into a control that is exactly
// 0 at rest and rises from there with no step.
func Stick(raw float32) float64 {
	travel := math.Abs(float64(raw))
	if !(travel > deadZone) { // NaN too
		return 0
	}
	return math.Copysign(min(1, (travel-deadZone)/(1-deadZone)), float64(raw))
}
