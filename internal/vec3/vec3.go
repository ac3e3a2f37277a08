// Package vec3 joins the ground plane's geometry to the renderer's.
package vec3

import (
	"github.com/go-gl/mathgl/mgl32"

	"pedal/navigation/geom"
)

// Lift is the point so many metres above p.
func Lift(p geom.Vec, height float64) mgl32.Vec3 {
	return mgl32.Vec3{float32(p.X), float32(height), float32(p.Z)}
}
