package conformance

import (
	"bytes"
	"flag"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ll2spv"
	"ll2spv/spirv/launch"
	"ll2spv/test/driver"
	"ll2spv/test/harness"
)

var wgslStride = flag.Uint("wgsl-every", 10, "give only about every nth program to the implementations of WGSL")

// The two implementations of WGSL.
var (
	onNaga = device{name: "naga", run: runOnNaga}
	onTint = device{name: "tint", run: runOnTint}
)

// skips tells whether a test is left out of the platform's sample.
func (p platform) skips(t *testing.T) bool {
	return p.isWGSL() && uint(crc32.ChecksumIEEE([]byte(t.Name()+p.name)))%*wgslStride != 0
}

func (p platform) isWGSL() bool { return p.target == ll2spv.WebGPU && p.name != onInterpreter.name }

func runOnTint(binary []byte, launches ...*launch.Launch) ([]*launch.Result, error) {
	return driver.Job{Binary: binary, Launches: launches, Compiler: driver.Tint}.Results()
}

// runOnNaga runs the WGSL, once spirv-val and naga have accepted the binary too.
func runOnNaga(binary []byte, launches ...*launch.Launch) ([]*launch.Result, error) {
	if err := harness.Validate(binary); err != nil {
		return nil, err
	}
	if _, err := (driver.Job{Binary: binary, Compiler: driver.NagaFromSPIRV}).Run(); err != nil && !isNagasFault(binary, err) {
		return nil, fmt.Errorf("the binary: %w", err)
	}
	return driver.Run(binary, launches...)
}

// nagasFaults are the valid instructions that naga 27 cannot read from a binary, each in its simplest kernel.
var nagasFaults = []struct{ instruction, message, kernel string }{
	{`OpAtomicCompareExchange`, "before it was introduced into the scope", "(global int *p) { p[1] = atomic_cmpxchg(p, 0, 1); }"},
	{`OpTypeImage \S+ 2D 0 1 `, "Type resolution failed", "(global int *p, image2d_array_t a) { *p = get_image_array_size(a); }"},
	{`OpTypeImage \S+ 2D 0 1 `, "Required coordinate type", "(int4 i, write_only image2d_array_t a) { write_imagef(a, i, 0.0f); }"},
}

func isNagasFault(binary []byte, err error) bool {
	text, _, _ := ll2spv.Disassemble(binary)
	for _, fault := range nagasFaults {
		if strings.Contains(fmt.Sprint(err), fault.message) && regexp.MustCompile(fault.instruction).MatchString(text) {
			return true
		}
	}
	return false
}

// TestNagasOwnFaults proves each of those.
func TestNagasOwnFaults(t *testing.T) {
	for _, fault := range nagasFaults {
		binary := compileC(t, []byte("kernel void k"+fault.kernel), ll2spv.WebGPU)
		harness.Check(t, harness.Validate(binary))
		_, err := driver.Job{Binary: binary, Compiler: driver.NagaFromSPIRV}.Run()
		harness.CheckInstalled(t, err)
		if !isNagasFault(binary, err) {
			t.Errorf("%s needs no exception: %v", fault.instruction, err)
		}
	}
}

// onWebGPU runs a subtest on each device for WebGPU, with no sampling.
func onWebGPU(t *testing.T, test func(*testing.T, platform)) {
	for _, d := range []device{onInterpreter, onNaga, onTint} {
		p := platform{ll2spv.WebGPU, d}
		t.Run(p.String(), func(t *testing.T) { test(t, p) })
	}
}

// TestWebGPU runs kernels that check their own values, on what is hard to say in WGSL.
func TestWebGPU(t *testing.T) {
	const items = 128
	eachFile(t, "webgpu/*.cl", func(t *testing.T, _ string, source []byte) {
		binary := compileC(t, source, ll2spv.WebGPU, "-cl-std=CL2.0", "-I", "webgpu")
		reflection, err := ll2spv.Reflect(binary)
		harness.Check(t, err)
		var launches []*launch.Launch
		for _, k := range reflection.Kernels {
			launches = append(launches, &launch.Launch{Kernel: k.Name, Global: []int{items}, Local: []int{64}, Args: caseLaunch().Args})
		}
		onWebGPU(t, func(t *testing.T, p platform) {
			results, err := p.run(binary, launches...)
			if bytes.HasPrefix(source, []byte("// DIVERGES")) && !p.isWGSL() {
				if err == nil || withoutFindings(err, launch.DivergentBarrier) != nil {
					t.Errorf("want only a divergent barrier, and got %v", err)
				}
				return
			}
			harness.Check(t, err)
			for i, result := range results {
				verdicts := harness.Numbers[uint32](result.Args[0])[:items]
				if item := slices.IndexFunc(verdicts, func(line uint32) bool { return line != 1 }); item >= 0 {
					t.Errorf("%s: work-item %d fails at line %d", launches[i].Kernel, item, verdicts[item])
				}
			}
		})
	})
}

// TestNagaRunsBinary runs a binary as it is, which needs a fixed work-group size, and has the repeats timed.
func TestNagaRunsBinary(t *testing.T) {
	const source = `kernel void k(global uint *out, local uint *cells) {
		cells[get_local_id(0)] = get_global_id(0);
		barrier(CLK_LOCAL_MEM_FENCE);
		out[get_global_id(0)] = cells[get_local_size(0) - 1 - get_local_id(0)];
	}`
	binary := harness.Compile(t, source, ll2spv.Options{Target: ll2spv.WebGPU, LocalSize: []int{2}})
	l := harness.Launch(t, `{"global": [4], "args": [{"type": "u32", "count": 4}, {"local": 8}]}`)
	outcomes, err := driver.Job{Binary: binary, Launches: []*launch.Launch{l}, Compiler: driver.NagaFromSPIRV, Repeats: 2}.Run()
	harness.Check(t, err)
	if got := harness.Numbers[uint32](outcomes[0].Args[0]); !slices.Equal(got, []uint32{1, 0, 3, 2}) || outcomes[0].Best <= 0 {
		t.Errorf("got %v in %v", got, outcomes[0].Best)
	}
}

// TestDeepNesting keeps within WGSL's limit whatever the source does. Drivers take minutes to run these.
func TestDeepNesting(t *testing.T) {
	for _, level := range []string{
		"if (x != p[2]) { x = x * 3 + p[3];",
		"while (x < p[2]) { if (x++ == p[3]) break;",
		"while (x < p[2]) switch (x + p[3]) { case 1: continue; case 2: return; case 3: goto end; default:",
	} {
		const depth = 70
		source := "kernel void k(global int *p) { int x = p[0];" + strings.Repeat(level, depth) + strings.Repeat("p[1] = x++; }", depth) + "end:; }"
		binary := compileC(t, []byte(source), ll2spv.WebGPU)
		for _, d := range []device{onNaga, onTint} {
			_, err := d.run(binary)
			harness.Check(t, err)
		}
	}
}

// TestImageFormat writes a picture of bytes, with no conversion by the host.
func TestImageFormat(t *testing.T) {
	const source = `kernel void k(write_only image2d_t picture, write_only image2d_t counts) {
		write_imagef(picture, (int2)0, (float4)(0, 0.2f, 1, 7));
		write_imageui(counts, (int2)0, 300);
	}`
	binary := harness.Compile(t, source, ll2spv.Options{Target: ll2spv.WebGPU, ImageFormat: "rgba8unorm"})
	reflection, err := ll2spv.Reflect(binary)
	harness.Check(t, err)
	if a := reflection.Kernels[0].Arguments; a[0].Format != "rgba8unorm" || a[1].Format != "rgba32uint" {
		t.Errorf("the formats are %s and %s", a[0].Format, a[1].Format)
	}
	l := harness.Launch(t, `{"global": [1], "args": [{"type": "u8", "size": [1, 1], "image": {"normalized": true}},
		{"type": "u32", "size": [1, 1], "image": {}}]}`)
	onWebGPU(t, func(t *testing.T, p platform) {
		results, err := p.run(binary, l)
		harness.Check(t, err)
		if got := results[0].Args; !bytes.Equal(got[0].Data, []byte{0, 51, 255, 255}) || harness.Numbers[uint32](got[1])[3] != 300 {
			t.Errorf("got %v and %v", got[0].Data, got[1].Data)
		}
	})
}

// TestSoftwareDoubles compares each operation with the processor's, on special, neighbouring and random numbers.
func TestSoftwareDoubles(t *testing.T) {
	operations := []struct {
		source string
		want   func(x, y float64) float64
	}{
		{"x + y", func(x, y float64) float64 { return x + y }},
		{"x - y", func(x, y float64) float64 { return x - y }},
		{"x * y", func(x, y float64) float64 { return x * y }},
		{"x / y", func(x, y float64) float64 { return x / y }},
		{"sqrt(x)", func(x, _ float64) float64 { return math.Sqrt(x) }},
		{"floor(x)", func(x, _ float64) float64 { return math.Floor(x) }},
		{"ceil(x)", func(x, _ float64) float64 { return math.Ceil(x) }},
		{"rint(x)", func(x, _ float64) float64 { return math.RoundToEven(x) }},
		{"(float)x", func(x, _ float64) float64 { return float64(float32(x)) }},
		{"as_long(x)", func(x, _ float64) float64 { return float64(int64(math.Float64bits(x))) }},
		{"as_ulong(x)", func(x, _ float64) float64 { return float64(math.Float64bits(x)) }},
		{"fabs(x) < 0x1p63 ? (long)x : 0", func(x, _ float64) float64 { return when(math.Abs(x) < 0x1p63, float64(int64(x))) }},
		{"x < y ? 1 : x == y ? 2 : x > y ? 3 : 0", func(x, y float64) float64 { return when(x < y, 1) + when(x == y, 2) + when(x > y, 3) }},
	}
	source := []byte("kernel void k(global double *out, global double2 *in) {\n" +
		"  int i = get_global_id(0), n = get_global_size(0); double x = in[i].x, y = in[i].y;\n")
	for i, operation := range operations {
		source = fmt.Appendf(source, "  out[%d * n + i] = %s;\n", i, operation.source)
	}
	binary, pairs := compileC(t, append(source, '}'), ll2spv.WebGPU), doublePairs()
	count := len(pairs) / 2
	l := &launch.Launch{Global: []int{count}, Args: []launch.Arg{
		{Type: launch.F64, Data: make([]byte, 8*count*len(operations))}, {Type: launch.F64, Data: harness.Bytes(pairs)},
	}}
	onWebGPU(t, func(t *testing.T, p platform) {
		results, err := p.run(binary, l)
		harness.Check(t, err)
		for i, got := range harness.Numbers[float64](results[0].Args[0]) {
			operation, x, y := operations[i/count], pairs[i%count*2], pairs[i%count*2+1]
			if want := operation.want(x, y); math.Float64bits(got) != math.Float64bits(want) && !(math.IsNaN(got) && math.IsNaN(want)) {
				t.Fatalf("%s is %x for %x and %x, want %x", operation.source, got, x, y, want)
			}
		}
	})
}

func when(holds bool, x float64) float64 {
	if holds {
		return x
	}
	return 0
}

func doublePairs() (pairs []float64) {
	const count = 1 << 13
	special := []float64{0, 1, 0.5, 1.5, 3, 0x1p52, 0x1p-1022, 0x1p-1074, 0x1p-150, math.MaxFloat32, math.MaxFloat64, math.Inf(1), math.NaN()}
	for _, x := range special {
		for _, y := range special {
			pairs = append(pairs, x, y, -x, y, x, -y, -x, -y)
		}
	}
	r := rand.New(rand.NewPCG(1, 2))
	for len(pairs) < 2*count {
		x := math.Float64frombits(r.Uint64() &^ (1<<r.IntN(53) - 1))
		usual, _ := math.Frexp(x)
		usual = math.Ldexp(usual, r.IntN(300)-160)
		near := math.Float64frombits(math.Float64bits(usual) ^ r.Uint64()>>(6+r.IntN(58)))
		pairs = append(pairs, x, math.Float64frombits(r.Uint64()>>r.IntN(20)), usual, near)
	}
	return pairs
}

// TestConstantVectorsAreCompared hides one from fold by a freeze, of which the binary has no trace.
func TestConstantVectorsAreCompared(t *testing.T) {
	binary := harness.Compile(t, `define spir_kernel void @k(ptr addrspace(1) %out) {
	  %same = freeze <4 x i32> splat (i32 90)
	  %above = icmp ugt <4 x i32> %same, <i32 95, i32 89, i32 91, i32 7>
	  %bits = bitcast <4 x i1> %above to i4
	  %word = zext i4 %bits to i32
	  store i32 %word, ptr addrspace(1) %out
	  ret void
	}`, ll2spv.Options{Target: ll2spv.WebGPU})
	onWebGPU(t, func(t *testing.T, p platform) {
		results, err := p.run(binary, harness.Launch(t, `{"global": [1], "args": [{"type": "i32", "count": 1}]}`))
		harness.Check(t, err)
		if got := harness.Numbers[int32](results[0].Args[0])[0]; got != 0b1010 {
			t.Errorf("got %#b", got)
		}
	})
}
