package town

import (
	"bytes"
	"maps"
	"os"
	"strings"
	"testing"

	"pedal/navigation/route"
)

// sample opens a file of testdata, and checks that it is written again as it was.
func sample(t *testing.T, name string) *Town {
	t.Helper()
	file, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	town, err := Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	var again bytes.Buffer
	if err := town.Write(&again, WriteOptions{SearchTable: town.Prepared()}); err != nil || !bytes.Equal(again.Bytes(), file) || town.Copy().Digest() != town.Digest() {
		t.Errorf("%s changes when it is written again: %v", name, err)
	}
	return town
}

func limitsByWay(town *Town) map[ID]route.Limits {
	limits := map[ID]route.Limits{}
	for _, e := range town.Network.Edges {
		limits[town.Streets[e.Way].ID] |= e.Limits & town.Streets[e.Way].Limits
	}
	return limits
}

// Both samples were imported from testdata/steps.osm, the first by the first release. Never make them again.
func TestVersion1ImpliesWhatLimitsItCan(t *testing.T) {
	town := sample(t, "version1-steps.town")
	want := map[ID]route.Limits{"way/10": route.OneWay, "way/12": 0, "way/13": 0, "way/14": route.NoWalking}
	if got := limitsByWay(town); !maps.Equal(got, want) || !town.Outdated() || town.Digest() != "f51b261ca6f801de89f78010da24e8b7" {
		t.Errorf("limits %v, outdated %v, digest %s", got, town.Outdated(), town.Digest())
	}
}

func TestVersion2Opens(t *testing.T) {
	town := sample(t, "version2.town")
	want := map[ID]route.Limits{"way/10": route.OneWay, "way/11": route.Steps | route.NoCycling,
		"way/12": route.Gate | route.NoWalking | route.NoCycling, "way/13": 0, "way/14": route.NoWalking}
	if got := limitsByWay(town); !maps.Equal(got, want) || town.Outdated() {
		t.Errorf("limits %v, outdated %v", got, town.Outdated())
	}
	var out strings.Builder
	if err := town.WriteGeoJSON(&out); err != nil || !strings.Contains(out.String(), `"limits":["no_walking","no_cycling","gate"]`) {
		t.Errorf("%v: the GeoJSON has no gate", err)
	}
	opened := town.Copy()
	opened.Network.Edges = append([]route.Edge{}, town.Network.Edges...)
	opened.Network.Edges[0].Limits = 0
	if opened.Digest() == town.Digest() {
		t.Error("the digest ignores limits")
	}
}
