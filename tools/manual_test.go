package tools

import (
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/mod/modfile"
)

// A page holds the targets of its links and pictures, and the anchors of its headings.
type page struct{ targets, anchors []string }

func parsePage(source []byte) (p page, err error) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	err = ast.Walk(markdown.Parser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			p.targets = append(p.targets, string(node.Destination))
		case *ast.Image:
			p.targets = append(p.targets, string(node.Destination))
		case *ast.Heading:
			id, _ := node.AttributeString("id")
			p.anchors = append(p.anchors, string(id.([]byte)))
		}
		return ast.WalkContinue, nil
	})
	return p, err
}

// readManual parses the Markdown files at the top of the project and under docs, by path.
func readManual(project fs.FS) (map[string]page, error) {
	pages := map[string]page{}
	err := fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && !within(name, "docs"):
			return fs.SkipDir
		case path.Ext(name) != ".md":
			return nil
		}
		source, err := fs.ReadFile(project, name)
		if err != nil {
			return err
		}
		pages[name], err = parsePage(source)
		return err
	})
	return pages, err
}

// linkFaults lists the relative links that lead nowhere, and the pages that the README does not link to.
func linkFaults(project fs.FS) (faults []string, err error) {
	pages, err := readManual(project)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		if name != "README.md" && !slices.Contains(pages["README.md"].targets, name) {
			faults = append(faults, name+" is not in the README's index")
		}
		for _, target := range pages[name].targets {
			link, err := url.Parse(target)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			if link.IsAbs() {
				continue
			}
			file := name
			if link.Path != "" {
				file = path.Join(path.Dir(name), link.Path)
			}
			if _, err := fs.Stat(project, file); err != nil {
				faults = append(faults, fmt.Sprintf("%s links to %s: there is no such file", name, target))
			} else if link.Fragment != "" && !slices.Contains(pages[file].anchors, link.Fragment) {
				faults = append(faults, fmt.Sprintf("%s links to %s: there is no such heading", name, target))
			}
		}
	}
	return faults, nil
}

const dependencyPage = "docs/developers/architecture.md"

// tabledModules lists the names in backquotes in the first column of the table under "Dependencies".
func tabledModules(source string) (modules []string) {
	_, section, _ := strings.Cut(source, "\n## Dependencies")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, cell := range regexp.MustCompile(`(?m)^\|[^|]*`).FindAllString(section, -1) {
		for _, name := range regexp.MustCompile("`(.+?)`").FindAllStringSubmatch(cell, -1) {
			modules = append(modules, name[1])
		}
	}
	return modules
}

// dependencyFaults compares the table with the modules that go.mod requires directly or for a tool.
func dependencyFaults(project fs.FS) (faults []string, err error) {
	source, err := fs.ReadFile(project, dependencyPage)
	if err != nil {
		return nil, err
	}
	goMod, err := fs.ReadFile(project, "go.mod")
	if err != nil {
		return nil, err
	}
	file, err := modfile.Parse("go.mod", goMod, nil)
	if err != nil {
		return nil, err
	}
	var used []string
	for _, required := range file.Require {
		hasTool := slices.ContainsFunc(file.Tool, func(tool *modfile.Tool) bool { return within(tool.Path, required.Mod.Path) })
		if !required.Indirect || hasTool {
			used = append(used, required.Mod.Path)
		}
	}
	tabled := tabledModules(string(source))
	for _, module := range used {
		if !slices.Contains(tabled, module) {
			faults = append(faults, fmt.Sprintf("%s lacks %s: add it to the table of dependencies", dependencyPage, module))
		}
	}
	for _, module := range tabled {
		if !slices.Contains(used, module) {
			faults = append(faults, fmt.Sprintf("%s names %s, which go.mod does not require directly: take it out", dependencyPage, module))
		}
	}
	return faults, nil
}

func manualFaults(t *testing.T, project fs.FS) []string {
	t.Helper()
	links, err := linkFaults(project)
	if err != nil {
		t.Fatal(err)
	}
	dependencies, err := dependencyFaults(project)
	if err != nil {
		t.Fatal(err)
	}
	return append(links, dependencies...)
}

func TestTheManualsLinksAndDependenciesAreTrue(t *testing.T) {
	for _, fault := range manualFaults(t, os.DirFS("..")) {
		t.Error(fault)
	}
}

func TestEachKindOfFaultInTheManualIsFound(t *testing.T) {
	for _, c := range []struct{ file, added, want string }{
		{dependencyPage, "[a](#dependencies) [b](../../README.md#its-title) [c](https://example.com) `[d](code)`", ""},
		{dependencyPage, "| `example.com/a` | [a](gone.md) |", "no such file"},
		{"README.md", "![a](docs/gone.png)", "no such file"},
		{"README.md", "[a](#gone)", "no such heading"},
		{"README.md", "[a](" + dependencyPage + "#its-title)", "no such heading"},
		{"docs/stray.md", "# Stray", "not in the README's index"},
		{dependencyPage, "| `example.com/gone` | |", "names example.com/gone"},
		{"go.mod", "require example.com/b v1.0.0", "lacks example.com/b"},
		{"go.mod", "tool example.com/indirect/cmd", "lacks example.com/indirect"},
	} {
		files := map[string]string{
			"README.md":    "# Its title\n[a](" + dependencyPage + ")\n",
			dependencyPage: "# Architecture\n## Dependencies\n| Module | Why |\n| --- | --- |\n| `example.com/a` | `code` |\n",
			"go.mod":       "module m\nrequire example.com/a v1.0.0\nrequire example.com/indirect v1.0.0 // indirect\n",
		}
		files[c.file] += c.added
		project := fstest.MapFS{}
		for name, content := range files {
			project[name] = &fstest.MapFile{Data: []byte(content)}
		}
		got := strings.Join(manualFaults(t, project), "\n")
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
