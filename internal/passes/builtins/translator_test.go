package builtins_test

import (
	_ "embed"
	"slices"
	"strings"
	"testing"

	"ll2spv"
	"ll2spv/test/harness"
)

//go:embed testdata/translator.cl
var translatorKernels string

func TestTranslatorSpellings(t *testing.T) {
	l := harness.Launch(t, `{"global": [8], "local": [8], "args": [{"type": "i32", "count": 8}]}`)
	for _, target := range []ll2spv.Target{ll2spv.OpenCL, ll2spv.Vulkan} {
		ir := harness.FromC(t, translatorKernels, "-cl-std=CL2.0", "-D"+strings.ToUpper(string(target)))
		binary := harness.Compile(t, ir, ll2spv.Options{Target: target})
		for _, l.Kernel = range []string{"numbers", "atomics", "groups", "constants"} {
			results, err := harness.Interpret(binary, l)
			harness.Check(t, err)
			if line := slices.Max(harness.Numbers[int32](results[0].Args[0])); line != 0 || results[0].Findings != nil {
				t.Errorf("%s on %s: the check on line %d failed; findings: %v", l.Kernel, target, line, results[0].Findings)
			}
		}
	}
}
