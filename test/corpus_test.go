//go:build conformance

package conformance

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ll2spv"
	"ll2spv/internal/testtool"
	"ll2spv/test/harness"
)

// TestCorpus compiles other projects' IR for every target. A file may be refused, but only with an error
// that says where and why.
func TestCorpus(t *testing.T) {
	folder := os.Getenv("CORPUS")
	if folder == "" {
		t.Skip("skipped: CORPUS names no folder of LLVM IR")
	}
	table := newTally(t)
	eachFile(t, folder+"/*/*.ll", func(t *testing.T, path string, ir []byte) {
		row := filepath.Base(filepath.Dir(path))
		for _, target := range []ll2spv.Target{ll2spv.OpenCL, ll2spv.Vulkan, ll2spv.RenderScript} {
			t.Run(row+"-"+string(target), func(t *testing.T) {
				result, err := ll2spv.Compile(ir, ll2spv.Options{Target: target})
				defer func() { table.add(row, string(target), err == nil && !t.Failed() && !t.Skipped()) }()
				if err == nil {
					harness.Check(t, harness.Validate(result.SPIRV))
				} else if !slices.ContainsFunc(result.Diagnostics, isFairRefusal) {
					t.Fatal(err)
				}
			})
		}
		t.Run(row+"-round-trip", func(t *testing.T) { checkRoundTrip(t, ir) })
		t.Run(row+"-bitcode", func(t *testing.T) {
			bitcode := testtool.Run(t, ir, "llvm-as-22")
			checkBitcode(t, bitcode, testtool.Run(t, bitcode, "llvm-dis-22"))
		})
	})
}

func isFairRefusal(d ll2spv.Diagnostic) bool {
	return d.Severity == "error" && d.Line > 0 && !strings.Contains(d.Message, "internal error")
}
