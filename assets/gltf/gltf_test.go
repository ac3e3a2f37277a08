package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/internal/testenv"
)

// puppet has one of everything that a Model can hold.
func puppet() *Model {
	var picture bytes.Buffer
	png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2)))
	raised := Identity()
	raised.Translation[1] = 2
	return &Model{
		Credit: "nobody", Roots: []int{0, 1},
		Nodes: []Node{
			{Name: "body", Parent: None, Transform: Identity(), Mesh: 0, Skin: 0},
			{Name: "hip", Parent: None, Transform: Identity(), Mesh: None, Skin: None},
			{Name: "head", Parent: 1, Transform: raised, Mesh: None, Skin: None},
		},
		Meshes: []Mesh{{Name: "flag", Primitives: []Primitive{{
			Positions: []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
			Normals:   []mgl32.Vec3{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
			UVs:       []mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}},
			Colours:   []mgl32.Vec4{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}},
			Joints:    [][4]uint16{{0}, {0}, {1}},
			Weights:   []mgl32.Vec4{{1}, {1}, {1}},
			Indices:   []uint32{0, 1, 2},
		}}}},
		Materials: []Material{{Name: "cloth", Colour: mgl32.Vec4{1, 0.5, 1, 1}, Roughness: 1, Alpha: Mask, Unlit: true}},
		Images:    []Image{{"grey", picture.Bytes()}},
		Skins:     []Skin{{"bones", []int{1, 2}, []mgl32.Mat4{mgl32.Ident4(), mgl32.Translate3D(0, -1, 0)}}},
		Animations: []Animation{{"nod", []Channel{
			{2, Rotation, Linear, []float32{0, 2}, []mgl32.Vec4{{0, 0, 0, 1}, {0, -0.6, 0, -0.8}}},
			{2, Scale, Step, []float32{0, 2}, []mgl32.Vec4{{1, 1, 1, 1}, {3, 3, 3, 1}}},
			{1, Translation, CubicSpline, []float32{0, 2}, []mgl32.Vec4{{3: 1}, {3: 1}, {4, 0, 0, 1}, {3: 1}, {2, 0, 0, 1}, {3: 1}}},
		}}},
	}
}

func encoded(t testing.TB, write func(io.Writer) error) []byte {
	t.Helper()
	var data bytes.Buffer
	if err := write(&data); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func save(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBothFormsReadBackAsWritten(t *testing.T) {
	want := puppet()
	text := encoded(t, want.WriteGLTF)
	wide := []byte{0xff, 0xfe}
	for _, b := range text {
		wide = append(wide, b, 0)
	}
	for name, data := range map[string][]byte{
		"glb": encoded(t, want.WriteGLB), "gltf": text, "BOM": append([]byte("\xef\xbb\xbf"), text...), "UTF-16": wide,
	} {
		if got, err := Decode(data); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v\n got %+v\nwant %+v", name, err, got, want)
		}
	}
}

func TestSkinsPoseWhatIsShown(t *testing.T) {
	if got := slices.Collect(puppet().Shown)[0].Positions[2]; got != (mgl32.Vec3{0, 2, 0}) {
		t.Errorf("the head's vertex is at %v", got)
	}
}

func TestEachInterpolation(t *testing.T) {
	clip, pose := puppet().Animations[0], make([]Transform, 3)
	if allocations := testing.AllocsPerRun(1, func() { clip.Sample(1, pose) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
	if want := mgl32.QuatRotate(float32(math.Asin(0.6)), mgl32.Vec3{0, 1, 0}); pose[2].Rotation.Dot(want) < 0.99999 {
		t.Errorf("rotation %v, want %v: the short way", pose[2].Rotation, want)
	}
	// Half way, Hermite's curve is the mean and an eighth of the span times the tangents' difference.
	if pose[2].Scale[0] != 1 || math.Abs(float64(pose[1].Translation[0])-2) > 1e-6 {
		t.Errorf("step %v, spline %v", pose[2].Scale, pose[1].Translation)
	}
	clip.Sample(9, pose)
	if pose[2].Scale[0] != 3 || clip.Duration() != 2 {
		t.Errorf("after the end: %v", pose[2].Scale)
	}
}

// strip is four vertices of interleaved, normalised numbers, one changed by a sparse accessor.
func strip() string {
	data, _ := binary.Append(nil, binary.LittleEndian, []int16{
		0, 0, 0, 0x00ff, 32767, 0, 0, 0, 0, -32768, 0, 0, 0, 0, 0, 0x3300,
		3, 0, 32767, 32767, 0, 0})
	return `{"asset":{"version":"2.0"},"extensionsUsed":["VENDOR_glow","KHR_mesh_quantization"],
	"nodes":[{"mesh":0,"matrix":[-2,0,0,0, 0,0,2,0, 0,-2,0,0, 5,0,0,1]}],
	"meshes":[{"primitives":[{"mode":5,"attributes":{"POSITION":0,"TEXCOORD_0":1}}]}],
	"accessors":[{"bufferView":0,"componentType":5122,"normalized":true,"count":4,"type":"VEC3",
	  "sparse":{"count":1,"indices":{"bufferView":1,"componentType":5123},"values":{"bufferView":1,"byteOffset":4}}},
	 {"bufferView":0,"byteOffset":6,"componentType":5121,"normalized":true,"count":4,"type":"VEC2"}],
	"bufferViews":[{"buffer":0,"byteLength":32,"byteStride":8},{"buffer":0,"byteOffset":32,"byteLength":12}],
	"buffers":[{"byteLength":44,"uri":"data:application/octet-stream;base64,` + base64.StdEncoding.EncodeToString(data) + `"}]}`
}

func TestInterleavedSparseAndNormalised(t *testing.T) {
	m, err := Decode([]byte(strip()))
	if err != nil {
		t.Fatal(err)
	}
	want := Primitive{
		Positions: []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, -1, 0}, {1, 1, 0}}, UVs: []mgl32.Vec2{{1, 0}, {}, {}, {0, 0.2}},
		Indices: []uint32{0, 1, 2, 1, 3, 2}, Material: None,
	}
	if got := m.Meshes[0].Primitives[0]; !reflect.DeepEqual(got, want) || !slices.Equal(m.Ignored, []string{"VENDOR_glow"}) {
		t.Errorf("read %+v, ignoring %q", got, m.Ignored)
	}
	shown := slices.Collect(m.Shown)[0]
	if shown.Positions[3].Sub(mgl32.Vec3{3, 0, 2}).Len() > 1e-5 || shown.Indices[0] != 2 {
		t.Errorf("mirrored: %+v", shown)
	}
}

func TestWholeNumbersMayHaveAPoint(t *testing.T) {
	pointed := regexp.MustCompile(`(": ?\d+)([,}])`).ReplaceAllString(strip(), "$1.0$2")
	want, _ := Decode([]byte(strip()))
	if got, err := Decode([]byte(pointed)); pointed == strip() || err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s reads as %+v: %v", pointed, got, err)
	}
}

func TestRefusals(t *testing.T) {
	glb := encoded(t, puppet().WriteGLB)
	change := func(old, new string) string { return strings.Replace(strip(), old, new, 1) }
	for _, c := range []struct{ data, want string }{
		{"", "not a glTF file"},
		{`{"type":"FeatureCollection"}`, "not glTF"},
		{string(glb[:len(glb)/2]), "cut short"},
		{change(`"2.0"`, `"1.0"`), "glTF 2.0"},
		{change(`"extensionsUsed"`, `"extensionsRequired"`), "VENDOR_glow"},
		{change(`"count":4`, `"count":5`), "does not fit"},
		{change(`"count":4`, `"count":4000000000000`), "limit"},
		{change(`"mesh":0`, `"mesh":1`), "no mesh 1"},
		{change(`"mesh":0`, `"children":[0]`), "own ancestor"},
		{`{"nodes":[` + strings.Repeat("{},", maxValues+1), "more than"},
	} {
		if _, err := Decode([]byte(c.data)); err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}

func TestOnlyItsOwnFolderIsRead(t *testing.T) {
	outer := t.TempDir()
	folder := filepath.Join(outer, "model")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	outside := save(t, filepath.Join(outer, "other.bin"), []byte("1234"))
	save(t, filepath.Join(folder, "my data.bin"), []byte("1234"))
	open := func(uri string) error {
		text := fmt.Sprintf(`{"asset":{"version":"2.0"},"buffers":[{"byteLength":4,"uri":%q}]}`, uri)
		_, err := Open(save(t, filepath.Join(folder, "model.gltf"), []byte(text)))
		return err
	}
	if err := open("./my%20data.bin"); err != nil {
		t.Error(err)
	}
	uris := []string{"../other.bin", "%2e%2e%2fother.bin", `..\other.bin`, outside, "file://" + outside, "https://example.invalid/a.bin"}
	if os.Symlink(outside, filepath.Join(folder, "link.bin")) == nil {
		uris = append(uris, "link.bin")
	}
	for _, uri := range uris {
		if err := open(uri); err == nil || !strings.Contains(err.Error(), "own folder") {
			t.Errorf("%s: %v", uri, err)
		}
	}
}

func TestRealModelsLoadAndAreWrittenValidly(t *testing.T) {
	var written []string
	folder := t.TempDir()
	for _, path := range testenv.Data(t, "gltf/*/*.gl*") {
		m, err := Open(path)
		if err != nil {
			t.Error(err)
			continue
		}
		data := encoded(t, m.WriteGLB)
		again, err := Decode(data)
		if err != nil {
			t.Fatal(path, err)
		}
		before, after := slices.Collect(m.Shown), slices.Collect(again.Shown)
		if len(before) == 0 || len(after) != len(before) || !slices.Equal(after[0].Indices, before[0].Indices) ||
			!reflect.DeepEqual(again.Animations, m.Animations) {
			t.Errorf("%s is empty, or changed by writing", path)
		}
		written = append(written, save(t, filepath.Join(folder, filepath.Base(path)+".glb"), data))
	}
	t.Logf("%d models", len(written))
	if err := testenv.ValidateGLTF(t, written...); err != nil {
		t.Error(err)
	}
}

func TestWhatWeWriteIsValid(t *testing.T) {
	stream, err := NewStream()
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Close()
	loose := puppet().Meshes[0]
	loose.Primitives[0].Joints, loose.Primitives[0].Weights = nil, nil
	if err := stream.Add(loose); err != nil {
		t.Fatal(err)
	}
	streamed := encoded(t, func(out io.Writer) error { return stream.WriteGLB(out, puppet()) })
	if m, err := Decode(streamed); err != nil || len(slices.Collect(m.Shown)) != 2 {
		t.Errorf("a stream lost a mesh: %v", err)
	}
	in := func(name string) string { return filepath.Join(t.TempDir(), name) }
	if err := testenv.ValidateGLTF(t, save(t, in("streamed.glb"), streamed), save(t, in("puppet.gltf"), encoded(t, puppet().WriteGLTF)),
		save(t, in("empty.glb"), encoded(t, new(Model).WriteGLB))); err != nil {
		t.Error(err)
	}
	if testenv.ValidateGLTF(t, save(t, in("bad.gltf"), []byte(strip()))) == nil {
		t.Error("the validator passes positions that have no bounds")
	}
}

// Whatever is read can be posed, played and written without a panic.
func FuzzDecode(f *testing.F) {
	f.Add(encoded(f, puppet().WriteGLB))
	f.Add(encoded(f, puppet().WriteGLTF))
	f.Add([]byte(strip()))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Decode(data)
		if err != nil {
			return
		}
		for p := range m.Shown {
			if len(p.Indices)%3 != 0 || int(slices.Max(p.Indices)) >= len(p.Positions) {
				t.Errorf("bad triangles %v", p.Indices)
			}
		}
		for _, clip := range m.Animations {
			clip.Sample(clip.Duration()/2, make([]Transform, len(m.Nodes)))
		}
		m.WriteGLB(io.Discard)
	})
}
