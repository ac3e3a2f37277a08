package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"

	"pedal/internal/library"
)

// releasedPlans is a data folder with the plans that testdata/plans-ac7ec23/make.sh made.
func releasedPlans(t *testing.T) (village, map[string]storedRide) {
	must := func(data []byte, err error) []byte {
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	zipped, err := gzip.NewReader(bytes.NewReader(must(os.ReadFile("testdata/plans-ac7ec23/backup.db.gz"))))
	if err != nil {
		t.Fatal(err)
	}
	backup := filepath.Join(t.TempDir(), "backup.db")
	must(nil, os.WriteFile(backup, must(io.ReadAll(zipped)), 0o600))
	v := village{t, t.TempDir()}
	v.do("restore", backup)
	return v, decoded[map[string]storedRide](t, string(must(os.ReadFile("testdata/plans-ac7ec23/rides.json"))))
}

// A route that the release stored, and nobody rode, has only its places. So this
// holds the planner too: on the release's towns, a plain request must give the release's line.
func TestPlansOfTheFirstReleaseKeepTheirLines(t *testing.T) {
	t.Parallel()
	v, released := releasedPlans(t)
	if len(released) != 10 {
		t.Fatalf("the sample has %d rides", len(released))
	}
	v.mark("fresh", "home", "Bakery") // before anything has read their plan
	for code, want := range released {
		if got := v.ride(code); got.RouteKey != want.RouteKey || got.Town.Digest != want.Town.Digest || got.Length != want.Length {
			t.Errorf("%s rode %s, %v m, in %s; the release gave %s, %v m, in %s",
				code, got.RouteKey, got.Length, got.Town.Digest, want.RouteKey, want.Length, want.Town.Digest)
		}
	}
	for code, affected := range map[string]int{"moved": 1, "fresh": 1, "undone": 1, "clash": 0, "saved": 0} {
		if got := v.plan(code).Affected; len(got) != affected {
			t.Errorf("affected of %s: %+v", code, got)
		}
	}
	v.says(v.do("street close --town Village", lowRoadEast), "Route 1 of clash")
	v.do("plan update moved 1")
	for _, ending := range []string{".town", ".town" + library.StreetsEnding} {
		shelf := filepath.Join(v.data, "towns")
		if err := os.Rename(filepath.Join(shelf, "Village"+ending), filepath.Join(shelf, "Other"+ending)); err != nil {
			t.Fatal(err)
		}
	}
	if got := v.plan("clash").Affected; len(got) != 1 || !got[0].Streets {
		t.Errorf("with its town kept under another name, the closure affects %+v", got)
	}

	v.run(quickRide + "lost").refuses("remove the route, and draw it again")
	v.do("plan remove lost 1")
	v.do("plan route lost --route Errand")
	if got := v.ride("lost"); got.RouteKey != released["saved"].RouteKey {
		t.Errorf("the saved route has become %s", got.RouteKey)
	}
}
