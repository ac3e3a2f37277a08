package figure

import "github.com/go-gl/mathgl/mgl32"

// Binding lays the standard joints into one humanoid's mesh, which may have any
// proportions and stand in any pose.
type Binding struct {
	At     [Joints]mgl32.Vec3 // each joint in the mesh
	Turn   [Joints]mgl32.Quat // from the standard rest pose to the mesh's
	Offset [Joints]mgl32.Vec3 // of each joint from its parent, in the standard rest pose
}

// StandardBinding is that of every generated figure.
func StandardBinding() *Binding {
	var b Binding
	for i, joint := range Standard {
		b.At[i], b.Turn[i], b.Offset[i] = joint.At, mgl32.QuatIdent(), joint.At
		if joint.Parent >= 0 {
			b.Offset[i] = joint.At.Sub(Standard[joint.Parent].At)
		}
	}
	return &b
}
