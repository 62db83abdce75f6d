//go:build conformance

package conformance

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"ll2spv"
	"ll2spv/internal/testtool"
	"ll2spv/test/harness"
)

// oldImageType matches the spellings that our reader upgrades and LLVM's does not.
var oldImageType = regexp.MustCompile(`%"?(opencl|spirv)\.`)

// checkRoundTrip has LLVM judge whether reading and printing keep all of a module.
func checkRoundTrip(t *testing.T, ir []byte) {
	result, err := ll2spv.Compile(ir, ll2spv.Options{Passes: []string{}, StopAtIR: true})
	harness.Check(t, err)
	got, want := normalize(t, []byte(result.IR())), normalize(t, ir)
	if oldImageType.Match(ir) {
		return
	}
	for i, line := range want {
		if i == len(got) || got[i] != line {
			t.Fatalf("line %d of LLVM's text is\n%s\nwant\n%s", i+1, got[min(i, len(got)-1)], line)
		}
	}
}

func normalize(t *testing.T, ir []byte) []string {
	return strings.Split(string(testtool.Run(t, testtool.Run(t, ir, "llvm-as-22"), "llvm-dis-22"))+"(end)", "\n")
}

// checkBitcode compiles a module from bitcode, and from LLVM's text of that bitcode.
func checkBitcode(t *testing.T, ir []byte) {
	bitcode := testtool.Run(t, ir, "llvm-as-22")
	options := ll2spv.Options{Target: ll2spv.OpenCL}
	want, wantErr := ll2spv.Compile(testtool.Run(t, bitcode, "llvm-dis-22"), options)
	got, err := ll2spv.Compile(bitcode, options)
	if (err == nil) != (wantErr == nil) {
		t.Fatalf("from bitcode: %v\nfrom text: %v", err, wantErr)
	}
	if err == nil && !bytes.Equal(got.SPIRV, want.SPIRV) {
		t.Fatal("bitcode and text give different SPIR-V")
	}
}
