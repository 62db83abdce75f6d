package ll2spv_test

import (
	"os"
	"path/filepath"
	"testing"

	"ll2spv"
)

// BenchmarkCompile is for profiling. It compiles the modules that `make bench` leaves in build/bench.
func BenchmarkCompile(b *testing.B) {
	paths, _ := filepath.Glob("build/bench/*.ll")
	if len(paths) == 0 {
		b.Skip("skipped: run `make bench` first")
	}
	var inputs [][]byte
	size := 0
	for _, path := range paths {
		input, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		inputs, size = append(inputs, input), size+len(input)
	}
	for _, target := range []ll2spv.Target{ll2spv.OpenCL, ll2spv.Vulkan} {
		b.Run(string(target), func(b *testing.B) {
			b.SetBytes(int64(size))
			b.ReportAllocs()
			for b.Loop() {
				for _, input := range inputs {
					if _, err := ll2spv.Compile(input, ll2spv.Options{Target: target}); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
