package release

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path"
	"testing"
)

// written yields the name and content of each file below the folder "out".
func (p *pedal) written() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		check(p.t, fs.WalkDir(os.DirFS(p.folder), "out", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !yield(name, read(p.t, p.path(name))) {
				return fs.SkipAll
			}
			return err
		}))
	}
}

// walkJSON visits every value of each JSON document in a text, with a path such as .rides[2].id.
func walkJSON(t *testing.T, text []byte, visit func(path string, value any)) {
	var walk func(string, any)
	walk = func(path string, value any) {
		visit(path, value)
		switch value := value.(type) {
		case map[string]any:
			for name, field := range value {
				walk(path+"."+name, field)
			}
		case []any:
			for i, item := range value {
				walk(fmt.Sprintf("%s[%d]", path, i), item)
			}
		}
	}
	for documents := json.NewDecoder(bytes.NewReader(text)); documents.More(); {
		var document any
		if err := documents.Decode(&document); err != nil {
			t.Fatalf("%v in: %.300s", err, text)
		}
		walk("", document)
	}
}

// readTable returns the rows of a CSV or TSV file.
func readTable(t *testing.T, name string, content []byte) [][]string {
	table := csv.NewReader(bytes.NewReader(content))
	if path.Ext(name) == ".tsv" {
		table.Comma, table.LazyQuotes = '\t', true
	}
	rows, err := table.ReadAll()
	if err != nil || len(rows) == 0 {
		t.Fatalf("%s has %d rows: %v", name, len(rows), err)
	}
	return rows
}
