package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Needs calls Missing unless all the programs are installed.
func Needs(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			Missing(t, program)
		}
	}
}

// NodeModule is the path of a file or folder in tools/node_modules. It calls Missing if there is none.
func NodeModule(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(root, "tools", "node_modules", name)
	if _, err := os.Stat(path); err != nil {
		Missing(t, name)
	}
	return path
}

// Run runs a program that must succeed.
func Run(t testing.TB, program string, args ...string) {
	t.Helper()
	if output, err := Command(t, program, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, output)
	}
}

// ValidateGLTF returns the errors that Khronos' validator finds in the files.
func ValidateGLTF(t testing.TB, files ...string) error {
	t.Helper()
	Needs(t, "node")
	NodeModule(t, "gltf-validator")
	args := append([]string{filepath.Join(root, "tools", "validate-gltf.js")}, files...)
	if report, err := Command(t, "node", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, report)
	}
	return nil
}
