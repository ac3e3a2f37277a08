package edits

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/gltf"
	"pedal/assets/mesh"
	"pedal/assets/photo"
)

// Limits on models, which are drawn for both eyes and for shadows in every frame.
const (
	maxTriangles = 60_000 // in all of a town's models; one that has two sides counts twice
	maxTextures  = 16     // in one
)

// OpenModel reads a glTF model for a Model edit. It keeps the triangles as
// they stand, their colours and their textures, and names what it leaves out.
func OpenModel(path string) (file []byte, ignored []string, err error) {
	source, err := gltf.Open(path)
	if err != nil {
		return nil, nil, err
	}
	var out bytes.Buffer
	still, err := freeze(source)
	if err == nil {
		err = still.WriteGLB(&out)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot use the model %s: %w", path, err)
	}
	return out.Bytes(), source.Ignored, nil
}

// freeze makes a model of one mesh, with a material for each primitive.
func freeze(source *gltf.Model) (*gltf.Model, error) {
	still := &gltf.Model{
		Credit: source.Credit, Roots: []int{0}, Meshes: make([]gltf.Mesh, 1),
		Nodes: []gltf.Node{{Parent: gltf.None, Transform: gltf.Identity(), Skin: gltf.None}},
	}
	var textures []int // into the source's images
	triangles, vertices, size := 0, 0, float32(0)
	for p := range source.Shown {
		if triangles, vertices = triangles+len(p.Indices)/3, vertices+len(p.Positions); triangles > maxTriangles || vertices > 6*maxTriangles {
			return nil, fmt.Errorf("it has more than the limit of %d triangles; simplify it", maxTriangles)
		}
		material := gltf.Material{Colour: mgl32.Vec4{0.8, 0.8, 0.8, 1}, Image: gltf.None}
		if p.Material != gltf.None {
			material = source.Materials[p.Material]
		}
		if p.UVs == nil {
			material.Image = gltf.None
		} else if material.Image != gltf.None {
			if !slices.Contains(textures, material.Image) {
				textures = append(textures, material.Image)
			}
			material.Image = slices.Index(textures, material.Image)
		}
		p.Material, still.Materials = len(still.Materials), append(still.Materials, material)
		still.Meshes[0].Primitives = append(still.Meshes[0].Primitives, p)
		for _, position := range p.Positions {
			size = max(size, position.Sub(still.Meshes[0].Primitives[0].Positions[0]).Len())
		}
	}
	switch {
	case !(size > 1e-6 && size < 1e9):
		return nil, errors.New("it shows nothing of any size; export it with its meshes")
	case len(textures) > maxTextures:
		return nil, fmt.Errorf("it has more than the limit of %d textures; bake them into fewer", maxTextures)
	}
	for _, i := range textures {
		clean, err := photo.Clean(source.Images[i].Data)
		if err != nil {
			return nil, fmt.Errorf("its texture %d: %w", i+1, err)
		}
		still.Images = append(still.Images, gltf.Image{Data: clean})
	}
	return still, nil
}

// decodeModel reads what OpenModel made. Its textures will be the pictures from firstPicture on.
func decodeModel(file []byte, firstPicture int) (shape mesh.Mesh, textures []gltf.Image, err error) {
	model, err := gltf.Decode(file)
	if err != nil {
		return shape, nil, fmt.Errorf("a landmark's model cannot be shown: %w", err)
	}
	for p := range model.Shown {
		if p.Material != gltf.None {
			addPrimitive(&shape, p, model.Materials[p.Material], firstPicture)
		}
	}
	return shape, model.Images, nil
}

func addPrimitive(shape *mesh.Mesh, p gltf.Primitive, material gltf.Material, firstPicture int) {
	var paint mesh.Paint
	if material.Image != gltf.None {
		paint.Material, paint.Style = mesh.Picture, uint16(firstPicture+material.Image)
	}
	for triangle := range slices.Chunk(p.Indices, 3) {
		a, b, c := p.Positions[triangle[0]], p.Positions[triangle[1]], p.Positions[triangle[2]]
		normal := b.Sub(a).Cross(c.Sub(a))
		if !(normal.Len() > 0) {
			continue
		}
		var front, back [3]mesh.Vertex
		for k, i := range triangle {
			colour, uv := material.Colour, mgl32.Vec2{}
			if p.Colours != nil {
				colour = mgl32.Diag4(colour).Mul4x1(p.Colours[i])
			}
			if p.Normals != nil {
				normal = p.Normals[i]
			}
			if p.UVs != nil {
				uv = mgl32.Vec2{p.UVs[i][0], 1 - p.UVs[i][1]}
			}
			paint.Colour = mesh.Colour{R: toSRGB(colour[0]), G: toSRGB(colour[1]), B: toSRGB(colour[2]), A: 255}
			front[k], back[2-k] = paint.Vertex(p.Positions[i], normal.Normalize(), uv), paint.Vertex(p.Positions[i], normal.Normalize().Mul(-1), uv)
		}
		shape.Fan(front[:]...)
		if material.DoubleSided {
			shape.Fan(back[:]...)
		}
	}
}

func toSRGB(linear float32) uint8 {
	value := float64(mgl32.Clamp(linear, 0, 1))
	return uint8(255*min(12.92*value, max(1.055*math.Pow(value, 1/2.4)-0.055, 0.04045)) + 0.5)
}
