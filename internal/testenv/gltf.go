package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// ValidateGLTF returns the errors that Khronos' validator finds in the files.
// It skips the test if the validator is not installed.
func ValidateGLTF(t testing.TB, files ...string) error {
	t.Helper()
	tools := filepath.Join(Root(), "tools")
	node, noNode := exec.LookPath("node")
	if _, err := os.Stat(filepath.Join(tools, "node_modules", "gltf-validator")); err != nil || noNode != nil {
		t.Skip("needs Node and gltf-validator: run `npm ci --prefix tools`")
	}
	if report, err := exec.Command(node, append([]string{filepath.Join(tools, "validate-gltf.js")}, files...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, report)
	}
	return nil
}
