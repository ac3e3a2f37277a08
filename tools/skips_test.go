package tools

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// skipRules is the one file that may skip a test.
const skipRules = "internal/testenv/skip.go"

var skipCall = regexp.MustCompile(`\.(Skip|Skipf|SkipNow)\(`)

// bareSkips lists the other lines of tests and their helpers that skip.
func bareSkips(project fs.FS) (found []string, err error) {
	err = fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{".git", "build", "node_modules"}, entry.Name()) {
			return fs.SkipDir
		}
		if path.Ext(name) != ".go" || name == skipRules {
			return nil
		}
		source, err := fs.ReadFile(project, name)
		if !strings.HasSuffix(name, "_test.go") && !strings.Contains(string(source), `"testing"`) {
			return err
		}
		for i, line := range strings.Split(string(source), "\n") {
			if skipCall.MatchString(line) {
				found = append(found, fmt.Sprintf("%s:%d", name, i+1))
			}
		}
		return err
	})
	return found, err
}

func TestOnlyTestenvSkips(t *testing.T) {
	found, err := bareSkips(os.DirFS(".."))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range found {
		t.Errorf("%s could skip unnoticed in CI: fail instead, or use testenv's Missing, Data or LongOnly", line)
	}
}

func TestEachKindOfSkipIsFound(t *testing.T) {
	calls := func(method string) *fstest.MapFile {
		return &fstest.MapFile{Data: fmt.Appendf(nil, "import \"testing\"\nt.%s()", method)}
	}
	found, err := bareSkips(fstest.MapFS{
		"a/a_test.go": calls("Skip"), "b/b_windows_test.go": calls("Skipf"), "c/helper.go": calls("SkipNow"),
		"d/d_test.go": calls("Skipped"), skipRules: calls("Skip"),
	})
	if want := []string{"a/a_test.go:2", "b/b_windows_test.go:2", "c/helper.go:2"}; err != nil || !slices.Equal(found, want) {
		t.Errorf("got %q, %v; want %q", found, err, want)
	}
}
