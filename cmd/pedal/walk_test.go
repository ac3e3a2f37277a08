package main

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pedal/internal/scene/ride"
	"pedal/internal/scene/ride/ridereport"
	"pedal/internal/testenv"
)

func walkFile(name string) string { return filepath.Join("testdata", "walks", name) }

func scoreWalk(t *testing.T, data, file string, more ...string) *process {
	return program(t, data, append([]string{"score", file, "--json", "--town", walkFile("walk-town.osm"), "--from", "Start", "--to", "End"}, more...)...)
}

func keptWalk(t *testing.T, data, file string) ride.Result {
	t.Helper()
	return decoded[ride.Result](t, scoreWalk(t, data, file, "--patient", "P01").succeeds())
}

func textOf(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// editedWalk writes a file with the points of there-and-back.gpx, as edit leaves them. The way back is their second half.
func editedWalk(t *testing.T, edit func(points []string) []string) string {
	points := regexp.MustCompile(`<trkpt.*</trkpt>`).FindAllString(textOf(t, walkFile("there-and-back.gpx")), -1)
	path := filepath.Join(t.TempDir(), "walk.gpx")
	if err := os.WriteFile(path, []byte("<gpx><trk><trkseg>"+strings.Join(edit(points), "\n")+"</trkseg></trk></gpx>"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func lastQuarter(points []string) []string { return points[len(points)*3/4:] }

func withoutTimes(points []string) []string {
	return []string{regexp.MustCompile(`<time>.*?</time>`).ReplaceAllString(strings.Join(points, ""), "")}
}

// columnOf reads one column of an exported table.
func columnOf(t *testing.T, path, name string) (cells []string) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(textOf(t, path))).ReadAll()
	if err != nil || !slices.Contains(rows[0], name) {
		t.Fatalf("%s has no column %s: %v", path, name, err)
	}
	for _, row := range rows[1:] {
		cells = append(cells, row[slices.Index(rows[0], name)])
	}
	return cells
}

func reportOn(t *testing.T, data, code string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.html")
	program(t, data, "report", code, "-o", path).succeeds()
	return textOf(t, path)
}

func walksInCurves(t *testing.T, data string) (count int) {
	t.Helper()
	curves, err := ridereport.Curves(recordsIn(t, data), "P01")
	if err != nil {
		t.Fatal(err)
	}
	for _, curve := range curves {
		count += curve.Rides
	}
	return count
}

func TestAwkwardFilesScoreAsTheCleanWalk(t *testing.T) {
	files := map[string]string{
		"a time from next year": editedWalk(t, func(p []string) []string { p[300] = strings.Replace(p[300], "2026", "2027", 1); return p }),
		"several segments":      editedWalk(t, func(p []string) []string { return slices.Replace(p, 350, 380, "</trkseg><trkseg>") }),
		"empty positions":       editedWalk(t, func(p []string) []string { return slices.Insert(p, 300, `<trkpt lat="" lon=""/>`) }),
	}
	for _, name := range []string{"there-and-back", "stale-first-fix-home", "stale-first-fix", "spike-filtered", "dropout", "no-position"} {
		files[name] = walkFile(name + ".gpx")
	}
	for name, file := range files {
		w := decoded[ride.Result](t, scoreWalk(t, t.TempDir(), file).succeeds())
		if !*w.Arrived || math.Abs(w.Distance-287) > 5 || math.Abs(*w.Duration-242) > 3 || *w.WrongTurns != 0 || *w.OffRouteDistance != 0 ||
			*w.Efficiency > 1 || *w.Efficiency < 0.97 || *w.Covered != 1 || w.Flag != "" || w.Version != 2 {
			t.Errorf("%s: %.0f m in %.0f s, %d wrong turns, %.0f m off, efficiency %.3f", name, w.Distance, *w.Duration, *w.WrongTurns, *w.OffRouteDistance, *w.Efficiency)
		}
	}
	scoreWalk(t, t.TempDir(), editedWalk(t, func(p []string) []string { return p[:len(p)/2] })).refuses("backwards")
}

func TestAWalkIsKeptOnceAndAPartStaysOutOfCurves(t *testing.T) {
	data := t.TempDir()
	program(t, data, "patient", "add", "P01").succeeds()
	for i, file := range []string{walkFile("there-and-back.gpx"), editedWalk(t, withoutTimes), editedWalk(t, lastQuarter)} {
		first, again := keptWalk(t, data, file), keptWalk(t, data, file)
		if first.ID != int64(i+1) || first.KeptBefore || again.ID != first.ID || !again.KeptBefore || again.Distance != first.Distance {
			t.Errorf("file %d was kept as %d, and then as %d", i+1, first.ID, again.ID)
		}
	}
	nextDay := editedWalk(t, func(p []string) []string {
		return []string{strings.ReplaceAll(strings.Join(p, ""), "05-04T", "05-05T")}
	})
	if keptWalk(t, data, nextDay).KeptBefore {
		t.Error("the same steps on another day were taken for the same walk")
	}

	walks := showPatient(t, data, "P01").Rides
	part := walks[slices.IndexFunc(walks, func(w shownSession) bool { return w.ID == 3 })]
	if math.Abs(*part.Covered-0.5) > 0.03 || math.Abs(*part.RouteLength-148) > 8 || *part.Efficiency < 0.95 || *part.Efficiency > 1 || !strings.Contains(part.Flag, "only the last") {
		t.Errorf("half the route covered %.2f, of %.0f m, at %.2f, flagged %q", *part.Covered, *part.RouteLength, *part.Efficiency, part.Flag)
	}
	if inCurves := walksInCurves(t, data); len(walks) != 4 || inCurves != 3 {
		t.Errorf("%d walks are kept, and %d are in curves", len(walks), inCurves)
	}
}

func TestAWalkWithAFaultyClockIsFlaggedOrRefused(t *testing.T) {
	data := t.TempDir()
	program(t, data, "patient", "add", "P01").succeeds()
	retimed := func(from int, was, is string) string {
		return editedWalk(t, func(p []string) []string {
			return append(p[:from:from], strings.ReplaceAll(strings.Join(p[from:], ""), was, is))
		})
	}
	for _, hour := range []string{"T08:", "T10:"} {
		if w := keptWalk(t, data, retimed(380, "T09:", hour)); !strings.Contains(w.Flag, "the clock was put") {
			t.Errorf("a clock that jumps to %s gave %.0f s, flagged %q", hour, *w.Duration, w.Flag)
		}
	}
	if w := keptWalk(t, data, retimed(465, "T09:", "T08:")); !strings.Contains(w.Flag, "the clock was put back") {
		t.Errorf("a clock put back near the end gave %.0f s, flagged %q", *w.Duration, w.Flag)
	}
	for _, year := range []string{"2006-", "2126-"} {
		if w := keptWalk(t, data, retimed(0, "2026-", year)); !strings.Contains(w.Flag, "dated "+year) {
			t.Errorf("a walk of %s is flagged %q", year, w.Flag)
		}
	}
	if inCurves := walksInCurves(t, data); inCurves != 0 {
		t.Errorf("%d walks are in curves", inCurves)
	}
}

// The backup has stale-first-fix-home.gpx, spike-filtered.gpx and the clean walk, as ac7ec23 scored them.
func TestStoredWalksWithFalseScoresAreFlagged(t *testing.T) {
	data, tables := t.TempDir(), filepath.Join(t.TempDir(), "tables")
	program(t, data, "restore", walkFile("ac7ec23-backup.db")).succeeds()
	walks := showPatient(t, data, "P01").Rides
	if !strings.Contains(walks[0].Flag, "shortest way") || !strings.Contains(walks[1].Flag, "wild fixes") || walks[2].Flag != "" || *walks[0].Efficiency < 44 {
		t.Errorf("the flags are %q, %q and %q", walks[0].Flag, walks[1].Flag, walks[2].Flag)
	}
	if inCurves := walksInCurves(t, data); inCurves != 1 {
		t.Errorf("%d walks are in curves", inCurves)
	}
	for _, shown := range []string{reportOn(t, data, "P01"), program(t, data, "patient", "show", "P01").succeeds(), program(t, data, "replay", "1", "--display=none").succeeds()} {
		if !strings.Contains(shown, "better than the shortest way allows") || strings.Contains(shown, "4464") || strings.Contains(shown, "44.64") {
			t.Errorf("the false score is shown, or not flagged:\n%.2000s", shown)
		}
	}
	program(t, data, "export", "-o", tables).succeeds()
	if flags := columnOf(t, filepath.Join(tables, "rides.csv"), "flag"); flags[0] != walks[0].Flag || flags[2] != "" {
		t.Errorf("the exported flags are %q", flags)
	}

	if sound := keptWalk(t, data, walkFile("no-position.gpx")); sound.ID != 3 || !sound.KeptBefore {
		t.Errorf("the walk with a sound score was kept again, as %d", sound.ID)
	}
	if again := keptWalk(t, data, walkFile("spike-filtered.gpx")); again.ID != 4 || *again.WrongTurns != 0 {
		t.Errorf("the flagged walk was not scored again: %+v", again)
	}
}

func TestBIDSWithWalksPassesItsValidator(t *testing.T) {
	testenv.Needs(t, "node")
	validator, data := testenv.NodeModule(t, "bids-validator/bin/bids-validator"), t.TempDir()
	exported := func(include ...string) string {
		dir := filepath.Join(t.TempDir(), "bids")
		program(t, data, append([]string{"export", "--format=bids", "-o", dir}, include...)...).succeeds()
		testenv.Run(t, "node", validator, dir)
		return dir
	}
	program(t, data, "patient", "add", "P01", "--consent").succeeds()
	keptWalk(t, data, walkFile("dropout.gpx"))
	day := filepath.Join("sub-P01", "ses-day000")
	scans, run := filepath.Join(day, "sub-P01_ses-day000_scans.tsv"), filepath.Join(day, "motion", "sub-P01_ses-day000_task-walk_tracksys-gps_run-001")

	plain := exported()
	if rates := decoded[struct{ SamplingFrequency, SamplingFrequencyEffective float64 }](t, textOf(t, plain, run+"_motion.json")); rates.SamplingFrequency != 1 || rates.SamplingFrequencyEffective > 0.7 {
		t.Errorf("a fix each second, with a gap, has the rates %+v", rates)
	}
	if _, err := os.Stat(filepath.Join(plain, run+"_events.tsv")); err == nil {
		t.Error("a walk has an empty file of events")
	}
	if strings.Contains(textOf(t, plain, scans), "2026") {
		t.Error("a date was given unasked")
	}

	keptWalk(t, data, editedWalk(t, withoutTimes))
	program(t, data, "ride", "--display=none", "--patient=P01", "--rider=perfect", "--people=0", "--seconds=2").succeeds()
	if table := textOf(t, exported("--include=dates,coordinates,simulated"), scans); !strings.Contains(table, "\tacq_time\n") || !strings.Contains(table, "\t2026-05-04T09:00:00Z\n") {
		t.Errorf("with dates, the scans are:\n%s", table)
	}
}
