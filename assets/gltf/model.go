package gltf

import "github.com/go-gl/mathgl/mgl32"

// None is the index of a thing that is not there.
const None = -1

// Model is one scene, in metres with Y up. Its front faces +Z.
type Model struct {
	Credit     string
	Roots      []int // the nodes that the scene shows, with their descendants
	Nodes      []Node
	Meshes     []Mesh
	Materials  []Material
	Images     []Image
	Skins      []Skin
	Animations []Animation
	// Ignored names what the file used and reading left out: optional
	// extensions, morph targets, points and lines.
	Ignored []string
}

// Node places a mesh, or is a joint.
type Node struct {
	Name       string
	Parent     int // or None
	Transform      // this node's space to its parent's
	Mesh, Skin int // or None
}

// Transform scales, then rotates, then moves.
type Transform struct {
	Translation mgl32.Vec3
	Rotation    mgl32.Quat
	Scale       mgl32.Vec3
}

// Identity is the transform that changes nothing.
func Identity() Transform { return Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}} }

// mat4 is t as a matrix.
func (t Transform) mat4() mgl32.Mat4 {
	return mgl32.Translate3D(t.Translation.Elem()).Mul4(t.Rotation.Mat4()).Mul4(mgl32.Scale3D(t.Scale.Elem()))
}

// Mesh is the primitives that a node shows together.
type Mesh struct {
	Name       string
	Primitives []Primitive
}

// Primitive is triangles of one material. Each attribute but Positions may be
// nil, and is otherwise as long as Positions.
type Primitive struct {
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3
	UVs       []mgl32.Vec2 // in the material's image, from its top left; they repeat
	Colours   []mgl32.Vec4 // linear
	Joints    [][4]uint16  // into the Joints of the node's skin
	Weights   []mgl32.Vec4 // each sums to 1
	Indices   []uint32     // three for each triangle, anticlockwise from the front
	Material  int          // or None
}

// Material is how a surface looks.
type Material struct {
	Name                string
	Colour              mgl32.Vec4 // linear; multiplies the image and the vertices' colours
	Image               int        // or None
	Metallic, Roughness float32    // 0 to 1
	Alpha               AlphaMode
	DoubleSided, Unlit  bool
}

// AlphaMode is what a material's alpha means.
type AlphaMode uint8

const (
	Opaque AlphaMode = iota
	Mask
	Blend
)

// Image is a JPEG or PNG file, not yet decoded.
type Image struct {
	Name string
	Data []byte
}

// Skin binds vertices to joints.
type Skin struct {
	Name        string
	Joints      []int        // nodes
	InverseBind []mgl32.Mat4 // mesh space to each joint's space
}

// Animation is one clip.
type Animation struct {
	Name     string
	Channels []Channel
}

// Channel moves one property of one node.
type Channel struct {
	Node          int
	Property      Property
	Interpolation Interpolation
	Times         []float32 // seconds; at least one, never falling
	// Values has one entry for each time, or three for CubicSpline: the tangent
	// in, the value and the tangent out. A rotation is x, y, z, w.
	Values []mgl32.Vec4
}

// Property is the part of a Transform that a Channel sets.
type Property uint8

const (
	Translation Property = iota
	Rotation
	Scale
)

// Interpolation is how a Channel goes from key to key.
type Interpolation uint8

const (
	Linear Interpolation = iota
	Step
	CubicSpline
)
