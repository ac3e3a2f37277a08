package gltf

// These types mirror the parts of glTF's JSON that we use.

type document struct {
	Asset struct {
		Version   string `json:"version"`
		Generator string `json:"generator,omitempty"`
		Copyright string `json:"copyright,omitempty"`
	} `json:"asset"`
	ExtensionsUsed     []string        `json:"extensionsUsed,omitempty"`
	ExtensionsRequired []string        `json:"extensionsRequired,omitempty"`
	Scene              int             `json:"scene"`
	Scenes             []jsonScene     `json:"scenes,omitempty"`
	Nodes              []jsonNode      `json:"nodes,omitempty"`
	Meshes             []jsonMesh      `json:"meshes,omitempty"`
	Materials          []jsonMaterial  `json:"materials,omitempty"`
	Textures           []jsonTexture   `json:"textures,omitempty"`
	Images             []jsonImage     `json:"images,omitempty"`
	Skins              []jsonSkin      `json:"skins,omitempty"`
	Animations         []jsonAnimation `json:"animations,omitempty"`
	Accessors          []jsonAccessor  `json:"accessors,omitempty"`
	BufferViews        []jsonView      `json:"bufferViews,omitempty"`
	Buffers            []jsonBuffer    `json:"buffers,omitempty"`
}

type jsonScene struct {
	Nodes []int `json:"nodes,omitempty"`
}

type jsonNode struct {
	Name        string       `json:"name,omitempty"`
	Children    []int        `json:"children,omitempty"`
	Mesh        *int         `json:"mesh,omitempty"`
	Skin        *int         `json:"skin,omitempty"`
	Matrix      *[16]float32 `json:"matrix,omitempty"`
	Translation [3]float32   `json:"translation,omitzero"`
	Rotation    *[4]float32  `json:"rotation,omitempty"`
	Scale       *[3]float32  `json:"scale,omitempty"`
}

type jsonMesh struct {
	Name       string          `json:"name,omitempty"`
	Primitives []jsonPrimitive `json:"primitives"`
}

type jsonPrimitive struct {
	Attributes map[string]int `json:"attributes"`
	Indices    *int           `json:"indices,omitempty"`
	Material   *int           `json:"material,omitempty"`
	Mode       *int           `json:"mode,omitempty"`
	Targets    []struct{}     `json:"targets,omitempty"`
}

type jsonMaterial struct {
	Name string `json:"name,omitempty"`
	PBR  struct {
		Colour    *[4]float32     `json:"baseColorFactor,omitempty"`
		Texture   *jsonTextureUse `json:"baseColorTexture,omitempty"`
		Metallic  *float32        `json:"metallicFactor,omitempty"`
		Roughness *float32        `json:"roughnessFactor,omitempty"`
	} `json:"pbrMetallicRoughness"`
	AlphaMode   string `json:"alphaMode,omitempty"`
	DoubleSided bool   `json:"doubleSided,omitempty"`
	Extensions  struct {
		Unlit  *struct{}               `json:"KHR_materials_unlit,omitempty"`
		Glossy *jsonSpecularGlossiness `json:"KHR_materials_pbrSpecularGlossiness,omitempty"`
	} `json:"extensions,omitzero"`
}

type jsonSpecularGlossiness struct {
	Colour     *[4]float32     `json:"diffuseFactor"`
	Texture    *jsonTextureUse `json:"diffuseTexture"`
	Glossiness *float32        `json:"glossinessFactor"`
}

type jsonTextureUse struct {
	Index      int `json:"index"`
	TexCoord   int `json:"texCoord,omitempty"`
	Extensions struct {
		Transform *jsonTextureTransform `json:"KHR_texture_transform,omitempty"`
	} `json:"extensions,omitzero"`
}

type jsonTextureTransform struct {
	Offset   [2]float32  `json:"offset"`
	Rotation float32     `json:"rotation"`
	Scale    *[2]float32 `json:"scale"`
	TexCoord *int        `json:"texCoord"`
}

type jsonTexture struct {
	Source *int `json:"source,omitempty"`
}

type jsonImage struct {
	Name       string `json:"name,omitempty"`
	URI        string `json:"uri,omitempty"`
	MimeType   string `json:"mimeType,omitempty"`
	BufferView *int   `json:"bufferView,omitempty"`
}

type jsonSkin struct {
	Name        string `json:"name,omitempty"`
	Joints      []int  `json:"joints"`
	InverseBind *int   `json:"inverseBindMatrices,omitempty"`
}

type jsonAnimation struct {
	Name     string        `json:"name,omitempty"`
	Channels []jsonChannel `json:"channels"`
	Samplers []jsonSampler `json:"samplers"`
}

type jsonChannel struct {
	Sampler int `json:"sampler"`
	Target  struct {
		Node *int   `json:"node"`
		Path string `json:"path"`
	} `json:"target"`
}

type jsonSampler struct {
	Input         int    `json:"input"`
	Output        int    `json:"output"`
	Interpolation string `json:"interpolation,omitempty"`
}

type jsonAccessor struct {
	BufferView    *int        `json:"bufferView,omitempty"`
	ByteOffset    int         `json:"byteOffset,omitempty"`
	ComponentType component   `json:"componentType"`
	Normalized    bool        `json:"normalized,omitempty"`
	Count         int         `json:"count"`
	Type          string      `json:"type"`
	Min           []float64   `json:"min,omitempty"`
	Max           []float64   `json:"max,omitempty"`
	Sparse        *jsonSparse `json:"sparse,omitempty"`
}

type jsonSparse struct {
	Count   int          `json:"count"`
	Indices jsonAccessor `json:"indices"`
	Values  jsonAccessor `json:"values"`
}

type jsonView struct {
	Buffer     int `json:"buffer"`
	ByteOffset int `json:"byteOffset,omitempty"`
	ByteLength int `json:"byteLength"`
	ByteStride int `json:"byteStride,omitempty"`
	Target     int `json:"target,omitempty"`
}

type jsonBuffer struct {
	URI        string `json:"uri,omitempty"`
	ByteLength int    `json:"byteLength"`
}

// component is the type of an accessor's numbers.
type component int

const (
	int8s    component = 5120
	uint8s   component = 5121
	int16s   component = 5122
	uint16s  component = 5123
	uint32s  component = 5125
	float32s component = 5126
)

const (
	modeTriangles, modeStrip, modeFan = 4, 5, 6
	targetVertices, targetIndices     = 34962, 34963

	glbMagic, glbText, glbBinary = "glTF", "JSON", "BIN\x00"
	unlitExtension               = "KHR_materials_unlit"
)

var (
	extensions     = []string{unlitExtension, "KHR_mesh_quantization", "KHR_texture_transform", "KHR_materials_pbrSpecularGlossiness"}
	componentBytes = map[component]int{int8s: 1, uint8s: 1, int16s: 2, uint16s: 2, uint32s: 4, float32s: 4}
	typeWidths     = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

	// Each of these is in the order of its constants.
	alphaModes     = []string{"OPAQUE", "MASK", "BLEND"}
	properties     = []string{"translation", "rotation", "scale"}
	interpolations = []string{"LINEAR", "STEP", "CUBICSPLINE"}
)
