package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// These are mgl32's transforms, for the float64 that scenes compute in.

// Move translates.
func Move(x, y, z float64) mgl32.Mat4 { return mgl32.Translate3D(float32(x), float32(y), float32(z)) }

// MoveTo translates the origin to p.
func MoveTo(p mgl32.Vec3) mgl32.Mat4 { return mgl32.Translate3D(p[0], p[1], p[2]) }

// Yaw turns about Y; positive is left.
func Yaw(angle float64) mgl32.Mat4 { return mgl32.HomogRotate3DY(float32(angle)) }

// Pitch turns about X; positive is up.
func Pitch(angle float64) mgl32.Mat4 { return mgl32.HomogRotate3DX(float32(angle)) }

// Roll turns about Z; positive is anticlockwise as seen from behind.
func Roll(angle float64) mgl32.Mat4 { return mgl32.HomogRotate3DZ(float32(angle)) }

// Scale scales evenly.
func Scale(s float64) mgl32.Mat4 { return Stretch(s, s, s) }

// Stretch scales each axis.
func Stretch(x, y, z float64) mgl32.Mat4 {
	return mgl32.Scale3D(float32(x), float32(y), float32(z))
}

// Smooth eases both ends of a change from 0 to 1.
func Smooth(t float64) float64 { return 0.5 - math.Cos(math.Pi*t)/2 }
