package main

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pedal/assets/gltf"
	"pedal/internal/display/glcontext"
	"pedal/internal/figures"
	"pedal/internal/pictures"
	"pedal/internal/safefile"
	"pedal/internal/testenv"
)

// The files in testdata/figures are as the first version stored them.
const (
	storedCharacter = "testdata/figures/beads.character.glb"
	storedClip      = "testdata/figures/nod.clip.glb"
)

func TestFiguresAreAddedListedAndRemoved(t *testing.T) {
	data := t.TempDir()
	added := decoded[figures.Added](t, program(t, data, "figure", "add", storedCharacter, "--name", "Zoë", "--json").succeeds())
	if added.Kind != "character" || added.Bones["left thigh"] != "mixamorig:LeftUpLeg" || len(added.Clips) != 1 {
		t.Errorf("got %+v", added)
	}
	if clip := decoded[figures.Added](t, program(t, data, "figure", "add", storedClip, "--json").succeeds()); clip.Kind != "clip" || clip.Duration != 2 {
		t.Errorf("got %+v", clip)
	}
	program(t, data, "figure", "add", storedCharacter, "--name", "ZOË").refuses("already", "--name")
	program(t, data, "figure", "add", storedCharacter, "--name", "../out").refuses("cannot name", "--name")
	program(t, data, "figure", "add", storedCharacter, "--clip", "Run").refuses(`no clip "Run"`, "Nod")
	program(t, data, "figure", "remove", "zoë").succeeds()
	program(t, data, "figure", "remove", "zoë").refuses("figure list")
	if list := decoded[figures.Listing](t, program(t, data, "figure", "list", "--json").succeeds()); len(list.Added) != 1 || list.Added[0].Name != "nod-clip" {
		t.Errorf("got %+v", list)
	}
}

func TestAModelThatCannotBeAPersonIsRefusedWithTheReason(t *testing.T) {
	data := t.TempDir()
	for want, spoil := range map[string]func(*gltf.Model){
		"no skin":   func(m *gltf.Model) { m.Skins, m.Nodes[len(m.Nodes)-1].Skin = nil, gltf.None },
		"left hand": func(m *gltf.Model) { m.Nodes[7].Name = "Bone.007" },
	} {
		model, err := gltf.Open(storedCharacter)
		if err != nil {
			t.Fatal(err)
		}
		spoil(model)
		path := filepath.Join(t.TempDir(), "spoilt.glb")
		if err := safefile.Write(path, model.WriteGLB); err != nil {
			t.Fatal(err)
		}
		program(t, data, "figure", "add", path).refuses("spoilt.glb", want)
	}
	if left, _ := os.ReadDir(data); len(left) > 0 {
		t.Errorf("left %v behind", left)
	}
}

func TestStoredFiguresPlayAndADamagedOneDoesNotStopARide(t *testing.T) {
	context, err := glcontext.New()
	if err != nil {
		testenv.Missing(t, "OpenGL ("+err.Error()+")")
	}
	context.Close()
	data, picture := t.TempDir(), filepath.Join(t.TempDir(), "strips.png")
	if err := os.CopyFS(data, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	played := decoded[pictures.Played](t, program(t, data, "figure", "play", "walk", "1", "--character", "beads", "--frames", "2", "--height", "64", "-o", picture, "--json").succeeds())
	if s := played.Strips; len(s) != 2 || s[0].Footfalls < 1 || s[1].Source != "own" {
		t.Errorf("got %+v", played)
	}
	file, err := os.Open(picture)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if size, err := png.DecodeConfig(file); err != nil || image.Pt(size.Width, size.Height) != image.Pt(80, 128) {
		t.Errorf("got %+v, %v", size, err)
	}
	program(t, data, "figure", "play", "moonwalk").refuses("no such clip", "walk", "nod")

	if err := os.WriteFile(filepath.Join(data, "figures", "cut.character.glb"), []byte("glTF"), 0o600); err != nil {
		t.Fatal(err)
	}
	ride := program(t, data, "ride", "--rider", "perfect", "--display", "offscreen", "--seconds", "0.1")
	ride.succeeds()
	if strings.Count(ride.stderr.String(), "is left out") != 1 || !strings.Contains(ride.stderr.String(), "figure remove cut") {
		t.Errorf("said %s", &ride.stderr)
	}
}
