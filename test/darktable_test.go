//go:build conformance

package conformance

import (
	"bytes"
	"os"
	"testing"

	"ll2spv"
	"ll2spv/test/driver"
	"ll2spv/test/harness"
)

const darktableFolder = "../build/suites/darktable"

// TestDarktable compiles a real program's kernels, from the newest clang and from an old one.
func TestDarktable(t *testing.T) {
	table := newTally(t)
	eachFile(t, darktableFolder+"/*.cl", func(t *testing.T, _ string, source []byte) {
		for _, clang := range []harness.Clang{harness.Modern, harness.Old} {
			// Without the last flag, -O0 leaves a plain inline function undefined.
			flags := []string{"-I", darktableFolder, "-fgnu89-inline"}
			ir := toIR(t, clang, source, flags...)
			check := func(column string, test func(*testing.T)) {
				t.Run(clang.String()+"-"+column, func(t *testing.T) {
					defer func() { table.add(clang.String(), column, !t.Failed() && !t.Skipped()) }()
					test(t)
				})
			}
			check("opencl", func(t *testing.T) { validate(t, ir, ll2spv.OpenCL) })
			check("vulkan", func(t *testing.T) { validate(t, ir, ll2spv.Vulkan) })
			check("round-trip", func(t *testing.T) { checkRoundTrip(t, ir) })
			check("bitcode", func(t *testing.T) { checkBitcode(t, toBitcode(t, clang, source, flags...), ir) })
		}
	})
}

// TestPictures compares what some of darktable's kernels draw with the OpenCL driver's own build.
func TestPictures(t *testing.T) {
	const (
		tolerance = 1e-4
		picture   = `{"type": "f32", "size": [32, 16], "image": {}, "fill": "random"},`
		blank     = `{"type": "f32", "size": [32, 16], "image": {}},`
		size      = `{"type": "i32", "value": 32}, {"type": "i32", "value": 16},`
		weights   = `{"type": "f32", "count": 25, "fill": "random", "min": 0.01, "max": 0.1}`
	)
	for _, test := range []struct{ file, kernel, args string }{
		{"atrous.cl", "eaw_decompose", picture + blank + blank + size +
			`{"type": "i32", "value": 1}, {"type": "f32", "value": 0.5},` + weights},
		{"sharpen.cl", "sharpen_hblur", picture + blank + weights + `, {"type": "i32", "value": 12},` + size +
			`{"type": "i32", "value": 16}, {"local": 160}`},
		{"extended.cl", "splittoning", picture + blank + size + `{"type": "f32", "value": 0.1},
			{"type": "f32", "value": 0.5}, {"type": "f32", "value": 0.6}, {"type": "f32", "value": 0.7},
			{"type": "f32", "value": 0.1}, {"type": "f32", "value": 0.9}`},
	} {
		t.Run(test.kernel, func(t *testing.T) {
			source, err := os.ReadFile(darktableFolder + "/" + test.file)
			harness.Check(t, err)
			l := harness.Launch(t, `{"global": [32, 16], "local": [16, 1], "args": [`+test.args+`]}`)
			l.Kernel = test.kernel
			want, err := driver.RunSource(source, "-w -I "+darktableFolder, l)
			harness.Check(t, err)
			if bytes.Equal(want[0].Args[1].Data, l.Args[1].Data) {
				t.Fatal("the kernel drew nothing")
			}
			onEachPlatform(t, func(t *testing.T, p platform) {
				got, err := p.compileAndRun(toIR(t, harness.Modern, source, "-I", darktableFolder), l)
				harness.Check(t, err)
				harness.Check(t, compare(got[0], want[0], tolerance))
			})
		})
	}
}
