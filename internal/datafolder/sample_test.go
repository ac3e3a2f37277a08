package datafolder

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"pedal/internal/datafolder/ledger"
)

func withSample(t *testing.T, name string, edit func([]byte) []byte) Folder {
	f := Folder{t.TempDir()}
	sample, err := os.ReadFile("testdata/version1-" + name)
	if err == nil {
		err = os.WriteFile(f.File(name), edit(sample), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestTheSamplesOfVersion1Open(t *testing.T) {
	kept, err := withSample(t, ledger.Name, bytes.Clone).Ledger()
	if err != nil || len(kept.Erased) != 1 || len(kept.Withdrawn) != 1 || !slices.Equal(kept.Folders, []string{"/tmp/daily"}) {
		t.Errorf("the ledger is %+v, %v", kept, err)
	}
	daily, err := withSample(t, dailyName, bytes.Clone).Daily()
	if err != nil || daily.Dir != "/tmp/daily" || daily.Keep != 14 || len(daily.Mark) != 6 {
		t.Errorf("the daily backups are %+v, %v", daily, err)
	}
}

func TestALedgerThatIsDamagedOrNewerIsRefused(t *testing.T) {
	for saying, change := range map[string][2]string{"damaged": {"/daily", "/dally"}, "newer": {`"version":1`, `"version":2`}} {
		f := withSample(t, ledger.Name, func(text []byte) []byte { return bytes.Replace(text, []byte(change[0]), []byte(change[1]), 1) })
		if _, err := f.Ledger(); err == nil || !strings.Contains(err.Error(), saying) {
			t.Errorf("got %v, want %q", err, saying)
		}
	}
}
