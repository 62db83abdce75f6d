// Package testtool finds and runs the outside programs that judge our output in tests.
package testtool

import (
	"bytes"
	"os"
	"os/exec"
	"testing"
)

// Missing skips a test for want of an outside tool. In CI, where all are installed, it fails the test.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed", what)
	}
	t.Skipf("skipped: %s is not installed", what)
}

// Path returns where a program is, or ends the test as [Missing] does.
func Path(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		Missing(t, program)
	}
	return path
}

// Run feeds input to a program and returns its standard output. The test fails if the program does.
func Run(t testing.TB, input []byte, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(Path(t, program), args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, &stderr)
	}
	return output
}

// Validate fails the test unless spirv-val accepts a binary for an environment such as "vulkan1.1".
func Validate(t testing.TB, binary []byte, environment string) {
	t.Helper()
	Run(t, binary, "spirv-val", "--target-env", environment, "-")
}
