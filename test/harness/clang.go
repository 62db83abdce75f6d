package harness

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
)

// Clang is one way to turn OpenCL C into LLVM IR.
type Clang struct {
	Version  int    // 14 or 22
	Optimize int    // as in -O2
	Triple   string // "spir" or "spir64"
}

// The two ends of what people feed the compiler.
var (
	Modern = Clang{22, 2, "spir64"}
	Old    = Clang{14, 0, "spir"}
)

// Program is the name of the executable.
func (c Clang) Program() string { return fmt.Sprint("clang-", c.Version) }

func (c Clang) String() string { return fmt.Sprintf("%s-O%d-%s", c.Program(), c.Optimize, c.Triple) }

// Compile returns the IR text for OpenCL C 1.2, or for the version that flags name.
func (c Clang) Compile(source []byte, flags ...string) ([]byte, error) {
	args := []string{"-x", "cl", "-target", c.Triple, "-cl-std=CL1.2", fmt.Sprint("-O", c.Optimize), "-w",
		"-S", "-emit-llvm", "-o", "-", "-"}
	return Pipe(source, c.Program(), append(args, flags...)...)
}

// Pipe feeds input to a program and returns its standard output. An error has its standard error.
func Pipe(input []byte, program string, args ...string) ([]byte, error) {
	var stderr strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %s", program, err, strings.TrimSpace(stderr.String()))
	}
	return output, nil
}
