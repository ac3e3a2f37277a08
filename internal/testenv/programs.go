package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Needs skips the test if a program is not installed, unless PEDAL_NEED_RIG is set.
func Needs(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("PEDAL_NEED_RIG") == "" {
			t.Skipf("needs %s: run `tools/setup test`", program)
		}
	}
}

// Run runs a program that must succeed.
func Run(t testing.TB, program string, args ...string) {
	t.Helper()
	if output, err := exec.Command(program, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, output)
	}
}
