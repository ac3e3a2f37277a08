package tools

import (
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

func projectSources(t *testing.T) []source {
	all, err := sources(os.DirFS(".."))
	if err != nil || len(all) == 0 {
		t.Fatalf("%d files were read: %v", len(all), err)
	}
	return all
}

func TestNoInternalPackageGrowsTooLarge(t *testing.T) {
	const mostLines, mostImports = 3500, 30
	lines, imports := map[string]int{}, map[string][]string{}
	for _, file := range projectSources(t) {
		folder := path.Dir(file.name)
		lines[folder] += file.lines
		for _, imported := range file.imports {
			if within(imported, "pedal") && !slices.Contains(imports[folder], imported) {
				imports[folder] = append(imports[folder], imported)
			}
		}
	}
	for folder, n := range lines {
		if within(folder, "internal") && (n > mostLines || len(imports[folder]) > mostImports) {
			t.Errorf("%s has %d lines and imports %d of our packages: split it by its jobs", folder, n, len(imports[folder]))
		}
	}
}

func TestTheShopStaysInItsFolder(t *testing.T) {
	const most = 6
	shop := []string{"internal/scene/shop", "world/market", "behaviour/shopper"}
	isShop := func(imported string) bool { return within(strings.TrimPrefix(imported, "pedal/"), shop...) }
	var users []string
	for _, file := range projectSources(t) {
		benchOrPicture := strings.Contains(file.name, "bench") || strings.Contains(file.name, "picture")
		if !within(file.name, shop...) && !benchOrPicture && slices.ContainsFunc(file.imports, isShop) {
			users = append(users, file.name)
		}
	}
	if len(users) == 0 || len(users) > most {
		t.Errorf("%d files import the shop's packages: %q", len(users), users)
	}
}
