package conformance

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ll2spv"
	"ll2spv/core/source"
	"ll2spv/internal/testtool"
	"ll2spv/spirv/launch"
	"ll2spv/test/harness"
)

// samples has a function for each extension, which makes 42 of 6.
var samples = map[string]string{
	".cl":  "kernel void times7(global int *p) { *p *= 7; }",
	".cu":  "__attribute__((global)) void times7(int *p) { *p *= 7; }",
	".hip": "__attribute__((global)) void times7(int *p) { *p *= 7; }",
	".c":   "void times7(int *p) { *p *= 7; }",
	".cpp": "namespace lib { void times7(int &x) { x *= 7; } }",
	".rs":  "#[unsafe(no_mangle)] pub fn times7(x: &mut i32) { *x *= 7 }",
	".zig": "export fn times7(p: *i32) void { p.* *= 7; }",
}

var documentedCommand = regexp.MustCompile("(?m)^\\| (.*) \\| `((?:clang|rustc|zig).*)` \\|$")

func TestDocumentedCommands(t *testing.T) {
	manual, err := os.ReadFile("../docs/input.md")
	harness.Check(t, err)
	for _, advice := range []string{source.FromOpenCL, source.FromCUDA, source.FromHIP} {
		if !strings.Contains(string(manual), advice) {
			t.Errorf("docs/input.md lacks %s", advice)
		}
	}
	for _, row := range documentedCommand.FindAllStringSubmatch(string(manual), -1) {
		t.Run(row[1], func(t *testing.T) {
			t.Parallel()
			words := strings.Fields(row[2])
			file := words[len(words)-1]
			switch extension := filepath.Ext(file); {
			case extension == ".zig" && !*allFrontEnds:
				t.Skip("only with -front-ends")
			case extension == ".cu" || extension == ".hip":
				words = append(words, "-nogpuinc", "-nogpulib", "--cuda-feature=+ptx70") // as the vendors' kits are not installed
			}
			if strings.HasPrefix(words[0], "clang") {
				words[0] += "-22"
			}
			checkTimes7(t, runInFolder(t, words, file))
		})
	}
}

// runInFolder runs a command beside a sample, and returns the .ll file that it writes.
func runInFolder(t *testing.T, words []string, file string) []byte {
	cmd := exec.Command(testtool.Path(t, words[0]), words[1:]...)
	cmd.Dir = t.TempDir()
	harness.Check(t, os.WriteFile(filepath.Join(cmd.Dir, file), []byte(samples[filepath.Ext(file)]), 0o666))
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	paths, _ := filepath.Glob(cmd.Dir + "/*.ll")
	ir, err := os.ReadFile(strings.Join(paths, " "))
	harness.Check(t, err)
	return ir
}

// pipe returns what a command makes of a text.
func pipe(t *testing.T, line, text string) []byte {
	t.Helper()
	words := strings.Fields(line)
	output, err := harness.Pipe([]byte(text), words[0], words[1:]...)
	harness.Check(t, err)
	return output
}

func TestAdviceForStrangers(t *testing.T) {
	const (
		shader = "RWBuffer<float> data; [numthreads(1, 1, 1)] void main(unsigned i : SV_GroupIndex) { data[i] = 1; }"
		hlsl   = "clang-22 -cc1 -x hlsl -emit-llvm -o - -triple "
		host   = "struct dim3 {}; int cudaConfigureCall(); extern \"C\" int hipLaunchKernel(void *, dim3, dim3, void **, long, void *);"
	)
	for _, c := range []struct{ command, source, want string }{
		{hlsl + "dxil-pc-shadermodel6.3-compute", shader, "dxc -spirv"},
		{hlsl + "spirv-unknown-vulkan-compute", shader, "llc -filetype=obj"},
		{"clang-22 -x hip --cuda-device-only --offload-arch=amdgcnspirv -nogpuinc -nogpulib -" + toLL, samples[".hip"], "--offload=spirv64"},
		{"clang-22 -x hip --cuda-host-only -nogpuinc -nogpulib -" + toLL, host + samples[".hip"], source.FromHIP},
		{"clang-22 -x cuda --cuda-path=none --cuda-host-only -nogpuinc -nogpulib -" + toLL, "extern \"C\" int cudaLaunch(void *), cudaSetupArgument(void *, long, long);" + samples[".cu"], source.FromCUDA},
		{"clang-22 -x c -target s390x -" + toLL, samples[".c"], "-target x86_64"},
		{"clang-22 -x c -" + toLL, "void *malloc(unsigned long); void *f() { return malloc(4); }", "malloc allocates memory"},
		{"clang-22 -x c -target x86_64 -" + toLL, "double f(long double x) { return x * x + 1; }", "no long double"},
		{"cat", "__global__ void k(int *p) { p[threadIdx.x] = 1; }", source.FromCUDA},
		{"cat", "pub fn square(x: i32) -> i32 { x * x }", "rustc --crate-type=lib"},
		{rust + " -O -", "pub fn square(x: i32) -> i32 { x * x }", "no_mangle"},
	} {
		_, err := ll2spv.Compile(pipe(t, c.command, c.source), ll2spv.Options{})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want advice with %q", c.command, err, c.want)
		}
	}
}

func TestEmptyModuleIsALibrary(t *testing.T) {
	for _, text := range []string{"; nothing", `target triple = "x86_64"`} {
		result, err := ll2spv.Compile([]byte(text), ll2spv.Options{Target: ll2spv.OpenCL})
		harness.Check(t, err)
		harness.Check(t, harness.Validate(result.SPIRV))
	}
}

func TestRustLibraryMakesNoKernels(t *testing.T) {
	const source = "#[no_mangle] pub fn total(x: i32) -> i32 { [x, 3].iter().map(|v| v * 2).sum() }"
	for _, flags := range []string{"", " -Csymbol-mangling-version=v0"} {
		result, err := ll2spv.Compile(pipe(t, "rustc --crate-type=lib --emit=llvm-ir -o /dev/stdout -"+flags, source), ll2spv.Options{})
		harness.Check(t, err)
		if kernels := result.Reflection().Kernels; len(kernels) != 1 || kernels[0].Name != "total" {
			t.Errorf("%q gives %d kernels, the first of them %s", flags, len(kernels), kernels[0].Name)
		}
	}
}

// TestFailuresTrap requires that a work-item which fails writes no result, and that the others do.
func TestFailuresTrap(t *testing.T) {
	const untouched = 99
	for _, c := range []struct {
		command, source string
		depth           int
	}{
		{"clang-22 -x c -" + toLL, "int f(int n) { return n > 0 ? f(n - 1) + 2 : 0; }", 3},
		{"clang-22 -x c -O2 -" + toLL, "#include <assert.h>\nint f(int n) { assert(n < 3); return 2 * n; }", 0},
		{"clang-22 -x c++ -O1 -" + toLL, "int f(int n) { if (n > 2) throw n; return 2 * n; }", 0},
		{"clang-22 -x c -" + toLL, "static int g(int n) { return 2 * n; } int f(int n) { return (n < 3 ? g : 0)(n); }", 0},
		{rust + " -O -", "#[no_mangle] pub fn f(n: u32) -> u32 { [0, 2, 4][n as usize] }", 0},
	} {
		result, err := ll2spv.Compile(pipe(t, c.command, c.source), ll2spv.Options{RecursionDepth: c.depth})
		harness.Check(t, err)
		results, err := harness.Interpret(result.SPIRV, &launch.Launch{Global: []int{5},
			Args: []launch.Arg{buffer([]uint32{0, 3, 1, 1000, 2}), buffer(slices.Repeat([]uint32{untouched}, 5))}})
		harness.Check(t, err)
		if got, want := harness.Numbers[uint32](results[0].Args[1]), []uint32{0, untouched, 2, untouched, 4}; !slices.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", c.source, got, want)
		}
		if found := results[0].Findings; len(found) == 0 || found[0].Kind != launch.Trap {
			t.Errorf("%s has the findings %v, want a trap", c.source, found)
		}
	}
}

// TestExcerpts takes functions as Compiler Explorer shows them: with no triple, declarations or attributes.
func TestExcerpts(t *testing.T) {
	for _, excerpt := range []string{
		`define dso_local void @times7(ptr noundef %p) #0 {
			%x = load i32, ptr %p, align 4, !tbaa !5
			%y = call i32 @abs(i32 %x)
			%z = mul i32 %y, 7
			store i32 %z, ptr %p
			ret void
		}`,
		`define dso_local ptx_kernel void @_Z6times7Pi(ptr noundef %p) #0 {
			%n = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
			%z = mul i32 %n, 42
			store i32 %z, ptr %p
			ret void
		}`,
		`define protected amdgpu_kernel void @_Z6times7Pi(ptr addrspace(1) %p) #0 {
			%own = alloca i32, addrspace(5)
			store volatile i32 42, ptr addrspace(5) %own
			%z = load i32, ptr addrspace(5) %own
			store i32 %z, ptr addrspace(1) %p
			ret void
		}`,
	} {
		checkTimes7(t, []byte(excerpt))
	}
}

func checkTimes7(t *testing.T, ir []byte) {
	times7 := &launch.Launch{Kernel: "times7", Global: []int{1}, Args: []launch.Arg{buffer([]uint32{6})}}
	results, err := platform{ll2spv.Vulkan, onInterpreter}.compileAndRun(ir, times7)
	harness.Check(t, err)
	harness.Check(t, compare(results[0], &launch.Result{Args: []launch.Arg{buffer([]uint32{42})}}, 0))
}
