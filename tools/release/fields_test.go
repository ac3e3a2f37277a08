package release

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pedal/internal/testenv"
)

var (
	// subject is the command or route of a script's line, without its arguments.
	subject = regexp.MustCompile(`^(?:[A-Z]+ [^ ?]+|[-a-z]+(?: [a-z]+(?: |$))?)`)
	index   = regexp.MustCompile(`\[\d+\]`)
	id      = regexp.MustCompile(`/\d+/`)
	// dataKey finds the keys that are data and not fields.
	dataKey = regexp.MustCompile(`(\.(?:bones|states_begun|zones_ms|passes_ms))\.[^.]+`)
	// unsteady finds the fields that only some builds give: allocations by function, and the commit from Git.
	unsteady = regexp.MustCompile(`\.allocations\.|^\.commit$`)
	// bidsRun is the part of a BIDS file's name that tells runs apart.
	bidsRun = regexp.MustCompile(`sub-.*_`)
)

// addFields adds the path and type of every field in a JSON text.
func (f facts) addFields(t *testing.T, source string, text []byte) {
	walkJSON(t, text, func(path string, value any) {
		if unsteady.MatchString(path) {
			return
		}
		field := source + ": $" + dataKey.ReplaceAllString(index.ReplaceAllString(path, "[]"), "$1.*")
		f.allow(field + " null") // a field that was null may gain a value
		kind := "null"
		switch value.(type) {
		case map[string]any:
			kind = "object"
		case []any:
			kind = "array"
		case string:
			kind = "string"
		case float64:
			kind = "number"
		case bool:
			kind = "boolean"
		}
		f.add("%s %s", field, kind)
	})
}

// addColumns adds each column with its place, so new columns must come last.
func (f facts) addColumns(t *testing.T, name string, content []byte) {
	for i, column := range readTable(t, name, content)[0] {
		f.add("%s: %02d %s", name, i+1, column)
	}
}

// holdOutputs plays a script on the sample, and holds the fields and columns of all that it prints and writes.
func holdOutputs(t *testing.T, script string) {
	p, found := newPedal(t), facts{}
	p.unpack(latest)
	for line, answer := range p.play(latest + "/" + script + ".script") {
		source := strings.TrimSpace(subject.FindString(strings.Replace(line, "UNTIL", "GET", 1)))
		found.addFields(t, id.ReplaceAllString(source, "/{id}/"), answer)
	}
	found.addFields(t, "audit.jsonl", read(t, p.path("data/audit.jsonl")))
	for file, content := range p.written() {
		file = bidsRun.ReplaceAllString(file, "*_")
		switch kind := path.Ext(file); {
		case strings.HasSuffix(file, "_motion.tsv"): // it has no header; the sample's test holds its columns
		case kind == ".csv", kind == ".tsv":
			found.addColumns(t, file, content)
		case kind == ".json", kind == ".jsonl", kind == ".geojson":
			found.addFields(t, file, content)
		}
	}
	found.hold(t, latest+"/"+script+".txt")
}

func TestJSONFieldsAndCSVColumnsAreKept(t *testing.T) {
	t.Parallel()
	for _, script := range []string{"tools", "records", "console"} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			holdOutputs(t, script)
		})
	}
}

func TestJSONFieldsOfAHeadsetAreKept(t *testing.T) {
	recordSample(t)
	testenv.Scripted(t).Play("paced 1")
	holdOutputs(t, "headset")
}

func TestEachKindOfChangedOutputIsFound(t *testing.T) {
	describe := func(document, header string) facts {
		found := facts{}
		found.addFields(t, "ride", []byte(document))
		found.addColumns(t, "rides.csv", []byte(header))
		return found
	}
	released := []string{"ride: $.turns[].wrong boolean", "rides.csv: 01 code", "rides.csv: 02 id"}
	for _, c := range []struct {
		document, header string
		gone             []string
	}{
		{`{"turns":[{},{"wrong":true,"new":1}]}`, "code,id,new", nil},
		{`{"turns":[{"wrong":1}]}`, "code,id", released[:1]},
		{`{"turns":[],"wrong":true}`, "code,id", released[:1]},
		{`{"turns":[{"wrong":true}]}`, "id,code", released[1:]},
		{`{"turns":[{"wrong":true}]}`, "code", released[2:]},
	} {
		if gone := describe(c.document, c.header).lacks(released); !slices.Equal(gone, c.gone) {
			t.Errorf("%+v: got %q", c, gone)
		}
	}
}
