package datafolder

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestALogOfVersion1OpensAndOutlivesATornLine(t *testing.T) {
	dir := t.TempDir()
	sample, err := os.ReadFile("testdata/version1-audit.jsonl")
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, auditName), append(sample, `{"version":1,"a`...), 0o600)
	}
	if err == nil {
		err = Audit(dir, AuditEntry{Action: "erase"})
	}
	if err != nil {
		t.Fatal(err)
	}
	deeds, err := AuditLog(dir)
	want := AuditEntry{1, time.Date(2026, 12, 1, 9, 30, 0, 0, time.UTC), "clinic", "export", "csv", 2, 14}
	if err != nil || len(deeds) != 3 || deeds[0] != want || deeds[1].Action != "unreadable" || deeds[2].Action != "erase" {
		t.Errorf("%+v, %v", deeds, err)
	}
}
