// Package tools holds the project's scripts, and the test of its layout.
package tools

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// rows lists the project's folders. A package imports only from rows below its
// own, and from within its own folder. Tests are free of the rule.
var rows = [][]string{
	{"cmd", "tools"},
	{"internal/console"},
	{"internal/doctor", "internal/training"},
	{"internal/bench", "internal/card", "internal/study"},
	{"internal/scene", "internal/pictures"},
	{"internal/scene/ride", "internal/scene/shop"},
	{"internal/patients", "internal/fear"},
	{"internal/session"},
	{"internal/equipment", "internal/towns", "internal/languages"},
	{"internal/app", "internal/settings", "internal/webmap", "internal/figures", "internal/library"},
	{"internal/person", "internal/adverse", "internal/questionnaire"},
	{"internal/garden"},
	{"internal/record", "internal/view", "internal/display", "internal/audio"},
	{"internal/therapy", "internal/datafolder"},
	{"internal/sim", "internal/travel", "render", "xr"},
	{"internal/glprogram", "internal/tilecache"},
	{"behaviour", "device", "shaders", "internal/camera", "internal/elevation", "internal/gradient"},
	{"world"},
	{"navigation", "assets"},
	{"internal/profile", "internal/spatial", "internal/imagefile", "internal/raster", "internal/exif", "internal/tomlfile"},
	{"navigation/geom", "internal/safefile", "internal/charset", "internal/cores", "internal/crc", "internal/heap", "internal/disjoint", "internal/random"},
	{"internal/words", "internal/flatjson", "internal/version", "internal/dimension"},
}

const testsOnly = "internal/testenv"

var (
	cgoFolders   = []string{"xr", "internal/display"}
	plainFolders = []string{"navigation", "world", "behaviour", "internal/sim", "internal/travel", "internal/therapy", "internal/scene/ride/ridesim", "internal/scene/shop/shopsim"}
	// notPlain would make their tests need a screen or a device.
	notPlain = []string{"github.com/go-gl/gl", "github.com/go-gl/glfw", "go.bug.st/serial", "pedal/device/bike"}
)

func within(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") })
}

// place finds a package's lowest row, and its folder there. The row is -1 if it has none.
func place(name string) (int, string) {
	for row, folders := range slices.Backward(rows) {
		for _, folder := range folders {
			if within(name, folder) {
				return row, folder
			}
		}
	}
	return -1, ""
}

// objection says why a package may not import another, or is empty.
func objection(from, imported string) string {
	row, folder := place(from)
	ours, isOurs := strings.CutPrefix(imported, "pedal/")
	importedRow, importedFolder := place(ours)
	switch {
	case row < 0:
		return "its folder has no row"
	case imported == "C" && !within(from, cgoFolders...):
		return "cgo stays in " + strings.Join(cgoFolders, " and ")
	case within(from, plainFolders...) && within(imported, notPlain...):
		return "it must stay plain Go"
	case isOurs && importedFolder != folder && importedRow <= row:
		return "that is not in a lower row"
	}
	return ""
}

// source is one file of the program.
type source struct {
	name    string
	lines   int
	imports []string
}

// sources reads every file but the tests, whatever system it is built for.
func sources(project fs.FS) (all []source, err error) {
	err = fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && (name == testsOnly || slices.Contains([]string{".git", "build", "testdata", "node_modules"}, entry.Name())) {
			return fs.SkipDir
		}
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		text, err := fs.ReadFile(project, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		if err != nil {
			return err
		}
		s := source{name: name, lines: bytes.Count(text, []byte("\n"))}
		for _, imported := range file.Imports {
			s.imports = append(s.imports, strings.Trim(imported.Path.Value, `"`))
		}
		all = append(all, s)
		return nil
	})
	return all, err
}

func breaches(project fs.FS) (found []string, err error) {
	all, err := sources(project)
	for _, file := range all {
		for _, imported := range file.imports {
			if why := objection(path.Dir(file.name), imported); why != "" {
				found = append(found, fmt.Sprintf("%s imports %q: %s", file.name, imported, why))
			}
		}
	}
	return found, err
}

func TestImportsKeepToTheirRows(t *testing.T) {
	found, err := breaches(os.DirFS(".."))
	if err != nil {
		t.Fatal(err)
	}
	for _, breach := range found {
		t.Error(breach)
	}
}

func TestEachKindOfBreachIsFound(t *testing.T) {
	for _, c := range []struct {
		file, imported string
		breaches       int
	}{
		{"world/town/a.go", "pedal/navigation/grid", 0},
		{"world/town/a.go", "pedal/world/market", 0},
		{"world/town/a_test.go", "pedal/render", 0},
		{"world/town/a_windows.go", "pedal/render", 1},
		{"render/a.go", "pedal/xr", 1},
		{"render/a.go", "pedal/internal/testenv", 1},
		{"render/a.go", "C", 1},
		{"internal/sim/a.go", "github.com/go-gl/gl/v4.5-core/gl", 1},
		{"internal/stray/a.go", "fmt", 1},
	} {
		found, err := breaches(fstest.MapFS{c.file: {Data: fmt.Appendf(nil, "package p; import %q", c.imported)}})
		if err != nil || len(found) != c.breaches {
			t.Errorf("%+v: got %q, %v", c, found, err)
		}
	}
}
