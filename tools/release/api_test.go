package release

import (
	"archive/zip"
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"

	"pedal/internal/testenv"
)

const exportData = ".export"

// mayRise lists the constants that are a format's version or a count of kinds.
var mayRise = []string{
	"./assets/figure.Cuts", "./assets/figure.Joints", "./assets/props.SpeciesCount", "./assets/sounds.Count",
	"./world/market.Version", "./world/town.Version",
}

var changedValue = regexp.MustCompile(`^(\S+): value changed from (\d+) to (\d+)$`)

func isAllowedRise(message string) bool {
	parts := changedValue.FindStringSubmatch(message)
	if parts == nil {
		return false
	}
	before, _ := strconv.Atoi(parts[2]) // only digits match
	after, _ := strconv.Atoi(parts[3])
	return slices.Contains(mayRise, parts[1]) && after > before
}

// breakingChanges lists the changes that could break a program that imports the released packages.
func breakingChanges(released, present []*types.Package) (messages []string) {
	report := apidiff.ModuleChanges(&apidiff.Module{Path: "pedal", Packages: released}, &apidiff.Module{Path: "pedal", Packages: present})
	for _, change := range report.Changes {
		if !change.Compatible && !isAllowedRise(change.Message) {
			messages = append(messages, change.Message)
		}
	}
	slices.Sort(messages)
	return messages
}

// publicPackages loads every package that another program can import.
func publicPackages(t *testing.T) (public []*types.Package) {
	_, err := sources()
	check(t, err)
	all, err := packages.Load(&packages.Config{Dir: testenv.Root(), Mode: packages.NeedName}, "./...")
	check(t, err)
	var paths []string
	for _, p := range all {
		if folders := strings.Split(p.PkgPath, "/"); p.Name != "main" && !slices.Contains(folders, "internal") && folders[1] != "tools" {
			paths = append(paths, p.PkgPath)
		}
	}
	loaded, err := packages.Load(&packages.Config{Dir: testenv.Root(), Mode: packages.NeedName | packages.NeedTypes}, paths...)
	check(t, err)
	for _, p := range loaded {
		if len(p.Errors) > 0 {
			t.Fatal(p.Errors)
		}
		public = append(public, p.Types)
	}
	return public
}

// writeAPI writes a zip file of each package's export data. If a later golang.org/x/tools cannot read it, record it
// again from the release's source.
func writeAPI(t *testing.T, file string, public []*types.Package) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, p := range public {
		entry, err := archive.Create(p.Path() + exportData)
		check(t, err)
		check(t, gcexportdata.Write(entry, token.NewFileSet(), p))
	}
	check(t, archive.Close())
	check(t, os.WriteFile(file, packed.Bytes(), 0o644))
}

func readAPI(t *testing.T, file string) (public []*types.Package) {
	archive, err := zip.OpenReader(file)
	check(t, err)
	defer archive.Close()
	for _, entry := range archive.File {
		content, err := entry.Open()
		check(t, err)
		p, err := gcexportdata.Read(content, token.NewFileSet(), map[string]*types.Package{}, strings.TrimSuffix(entry.Name, exportData))
		check(t, err)
		public = append(public, p)
	}
	return public
}

func TestExportedNamesAreKept(t *testing.T) {
	t.Parallel()
	const file = latest + "/api.zip"
	present := publicPackages(t)
	if toRecord(file) {
		writeAPI(t, file, present)
	}
	released := readAPI(t, file)
	if len(released) == 0 {
		t.Errorf("%s holds no package", file)
	}
	for _, message := range breakingChanges(released, present) {
		t.Error(message)
	}
}

func TestEachKindOfBreakingChangeIsFound(t *testing.T) {
	const released = "const Version, Lanes = 2, 2; type Town struct{ Name string }; func Open(string) {}"
	compile := func(source string) []*types.Package {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "town.go", "package town; "+source, 0)
		check(t, err)
		p, err := new(types.Config).Check("pedal/world/town", files, []*ast.File{file}, nil)
		check(t, err)
		return []*types.Package{p}
	}
	for _, c := range []struct {
		before, after string
		breaks        int
	}{
		{"Name string", "Name, Credit string", 0},
		{"func Open", "func Close() {}; func Open", 0},
		{"= 2, 2", "= 3, 2", 0},
		{"= 2, 2", "= 1, 2", 1},
		{"= 2, 2", "= 2, 3", 1},
		{"= 2, 2", "= uint8(3), 2", 1},
		{"Open", "Read", 1},
		{"Open(string)", "Open(string, bool)", 1},
		{"Name string", "Name int", 1},
	} {
		if found := breakingChanges(compile(released), compile(strings.Replace(released, c.before, c.after, 1))); len(found) != c.breaks {
			t.Errorf("%+v: got %q", c, found)
		}
	}
	if found := breakingChanges(compile(released), nil); len(found) != 1 {
		t.Errorf("with the package gone, got %q", found)
	}
}
