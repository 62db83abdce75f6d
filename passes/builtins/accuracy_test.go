package builtins_test

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/x448/float16"

	"ll2spv"
	"ll2spv/core/ir"
	"ll2spv/spirv/launch"
	"ll2spv/spirv/run"
	"ll2spv/test/driver"
	"ll2spv/test/harness"
)

var dense = flag.Bool("dense", false, "sweep many more arguments, also in half and double, and try every overload")

// A format is a floating-point type.
type format struct {
	name                         string
	size, precision, maxExponent int
}

var half, float, double = format{"half", 2, 11, 15}, format{"float", 4, 24, 127}, format{"double", 8, 53, 1023}

func (f format) smallestNormal() float64 { return math.Ldexp(1, 1-f.maxExponent) }

func (f format) encode(xs []float64) []byte {
	switch f {
	case half:
		return harness.Bytes(each(xs, ir.HalfBits))
	case float:
		return harness.Bytes(each(xs, func(x float64) float32 { return float32(x) }))
	}
	return harness.Bytes(xs)
}

func (f format) decode(data []byte) []float64 {
	switch arg := (launch.Arg{Data: data}); f {
	case half:
		return each(harness.Numbers[uint16](arg), func(h uint16) float64 { return float64(float16.Frombits(h).Float32()) })
	case float:
		return each(harness.Numbers[float32](arg), func(x float32) float64 { return float64(x) })
	default:
		return harness.Numbers[float64](arg)
	}
}

func each[A, B any](list []A, f func(A) B) []B {
	results := make([]B, len(list))
	for i, a := range list {
		results[i] = f(a)
	}
	return results
}

// specials returns the numbers at which functions have special cases.
func (f format) specials() (xs []float64) {
	ulp := math.Ldexp(1, 1-f.precision)
	for _, x := range []float64{
		0, 0.25, 0.5, 1 - ulp/2, 1, 1 + ulp, 1.5, 2, 2.5, 3, 10, 1 / ulp, 1/ulp + 1, 0x1p31, 0x1p32, 0x1p63,
		f.smallestNormal(), f.smallestNormal() * ulp, math.Ldexp(2-ulp, f.maxExponent), math.Inf(1),
	} {
		xs = append(xs, x, -x)
	}
	return append(xs, math.NaN())
}

// random mixes all magnitudes with the places where functions are hardest.
func (f format) random(r *rand.Rand) float64 {
	unit := 2*r.Float64() - 1
	switch r.IntN(8) {
	case 0, 1:
		return math.Ldexp(unit, r.IntN(2*f.maxExponent+2)-f.maxExponent)
	case 2:
		return 1 + math.Ldexp(unit, -r.IntN(f.precision))
	case 3:
		return math.Round(math.Ldexp(unit, r.IntN(f.precision+4))) * math.Pi / 2
	case 4:
		return math.Round(math.Ldexp(unit, r.IntN(12))) / 2
	case 5:
		return unit
	}
	return math.Ldexp(unit, r.IntN(12))
}

// arguments returns x, y and z: all pairs of special numbers, and then random ones.
func (f format) arguments(count int) (args [3][]float64) {
	r, specials := rand.New(rand.NewPCG(1, 2)), f.specials()
	round := func(x float64) float64 { return f.decode(f.encode([]float64{x}))[0] }
	for i := range count {
		x, y, z := round(f.random(r)), f.random(r), f.random(r)
		switch n := len(specials); {
		case i < n*n:
			x, y, z = specials[i/n], specials[i%n], specials[r.IntN(n)]
		case i%4 == 0: // a power that nearly leaves the range
			y = (2*r.Float64() - 1) * float64(f.maxExponent) / math.Log2(math.Abs(x))
		case i%4 == 1: // a sum that cancels
			z = -x * round(y)
		}
		args[0], args[1], args[2] = append(args[0], round(x)), append(args[1], round(y)), append(args[2], round(z))
	}
	return args
}

// ulps returns the error of a result. A wrong special value, or sign of zero, is an infinite one.
func (f format) ulps(got, want float64) float64 {
	limit := math.Ldexp(1, f.maxExponent+1)
	switch {
	case math.IsNaN(got) && math.IsNaN(want), math.Float64bits(got) == math.Float64bits(want):
		return 0
	case math.IsNaN(got), math.IsNaN(want), math.IsInf(want, 0) && f != double, got == 0 && want == 0:
		return math.Inf(1)
	}
	limit = min(limit, math.MaxFloat64)
	got, want = max(min(got, limit), -limit), max(min(want, limit), -limit)
	_, exponent := math.Frexp(max(math.Abs(want), f.smallestNormal()))
	return math.Ldexp(math.Abs(got-want), f.precision-exponent)
}

// flushedULPs returns the least error for any choice of subnormal arguments and result taken as zero.
func (f format) flushedULPs(got float64, fn function, args [3]float64) float64 {
	least := math.Inf(1)
	for flushed := range 8 {
		a := args
		for i := range a {
			if flushed>>i&1 != 0 && math.Abs(a[i]) < f.smallestNormal() {
				a[i] = math.Copysign(0, a[i])
			}
		}
		want := fn.reference(a[0], a[1], a[2])
		// A result is flushed before it is rounded, and a double's reference is already rounded.
		isTiny := math.Abs(want) < f.smallestNormal() || f == double && math.Abs(want) == f.smallestNormal()
		if got == 0 && want != 0 && isTiny {
			return 0
		}
		least = min(least, f.ulps(got, want))
	}
	return least
}

// flushesDoubles asks the Vulkan driver, which may do so.
func flushesDoubles(t *testing.T) bool {
	text := harness.FromC(t, `kernel void k(global double *x) { x[0] += x[1]; }`)
	result := harness.Run(t, ll2spv.Vulkan, text, `{"global": [1], "args": [{"type": "f64", "values": [1e-320, 1e-320]}]}`)
	return harness.Numbers[float64](result.Args[0])[0] == 0
}

func (f format) kernels(args [3][]float64) (source string, launches []*launch.Launch) {
	var text strings.Builder
	if f == half {
		text.WriteString("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n")
	}
	fmt.Fprintf(&text, "typedef %s T;\n", f.name)
	buffers := []launch.Arg{
		{Type: launch.U8, Data: make([]byte, len(args[0])*f.size)},
		{Type: launch.U8, Data: f.encode(args[0])}, {Type: launch.U8, Data: f.encode(args[1])}, {Type: launch.U8, Data: f.encode(args[2])},
		{Type: launch.U8, Data: harness.Bytes(each(args[1], func(y float64) int32 { return int32(integer(y)) }))},
	}
	for i, fn := range functions {
		fmt.Fprintf(&text, `kernel void k%d(global T *out, global T *xs, global T *ys, global T *zs, global int *ns) {
			size_t i = get_global_id(0); T x = xs[i], y = ys[i], z = zs[i]; int n = ns[i]; out[i] = %s; }`, i, fn.call)
		launches = append(launches,
			&launch.Launch{Kernel: fmt.Sprint("k", i), Global: []int{len(args[0])}, Local: []int{64}, Args: buffers})
	}
	return text.String(), launches
}

// TestAccuracy holds each function on Vulkan and WebGPU to OpenCL's bound.
func TestAccuracy(t *testing.T) {
	t.Run("float", func(t *testing.T) { float.sweep(t, setting{}) })
	if *dense {
		t.Run("loose", func(t *testing.T) { float.sweep(t, setting{loose: true, fused: true}) })
		t.Run("loose-unfused", func(t *testing.T) { float.sweep(t, setting{loose: true}) })
		t.Run("half", func(t *testing.T) { half.sweep(t, setting{}) })
		t.Run("double", func(t *testing.T) { double.sweep(t, setting{}) })
		for _, f := range []format{half, float, double} {
			t.Run("naga-"+f.name, func(t *testing.T) { f.sweep(t, setting{target: ll2spv.WebGPU}) })
			t.Run("tint-"+f.name, func(t *testing.T) { f.sweep(t, setting{target: ll2spv.WebGPU, compiler: driver.Tint}) })
		}
	}
}

// TestEndsOfTheExponentials wants exactly what the bound would let be a little off.
func TestEndsOfTheExponentials(t *testing.T) {
	const least, most = -126, 128
	result := harness.Run(t, ll2spv.Vulkan, harness.FromC(t, `kernel void k(global float *out, float least) {
		float x = least + get_global_id(0);
		vstore2((float2)(exp2(x), exp(x)), get_global_id(0), out);
	}`), fmt.Sprintf(`{"global": [%d], "args": [{"type": "f32", "count": 512}, {"type": "f32", "value": %d}]}`, most-least+1, least))
	got := harness.Numbers[float32](result.Args[0])
	for x := least; x <= most; x++ {
		power, natural := got[2*(x-least)], got[2*(x-least)+1]
		if power != float32(math.Ldexp(1, x)) || x == 0 && natural != 1 || x > 88 != math.IsInf(float64(natural), 1) || math.Signbit(float64(natural)) {
			t.Errorf("exp2(%d) is %v, and exp %v", x, power, natural)
		}
	}
}

// TestNothingUndefined gives each function all pairs of special numbers in the strict interpreter. A result
// that came of an undefined value is spoiled there.
func TestNothingUndefined(t *testing.T) {
	for _, f := range []format{half, float, double} {
		source, launches := f.kernels(f.arguments(1 << 11))
		binary := harness.Compile(t, harness.FromC(t, source), ll2spv.Options{Target: ll2spv.Vulkan})
		strict, err := harness.Interpret(binary, launches...)
		harness.Check(t, err)
		lenient, err := harness.InterpretWith(run.Options{}, binary, launches...)
		harness.Check(t, err)
		for i, fn := range functions {
			if len(strict[i].Findings) > 0 || !bytes.Equal(strict[i].Args[0].Data, lenient[i].Args[0].Data) {
				t.Errorf("%s of %s does something undefined: %v", fn.call, f.name, strict[i].Findings)
			}
		}
	}
}

// A setting says where a sweep runs. The zero value is Vulkan's driver.
type setting struct {
	loose, fused bool
	target       ll2spv.Target
	compiler     driver.Compiler
}

// sweep compares with Go's float64 math. That is too coarse for double in places, so there the OpenCL
// driver's result counts if it is nearer.
func (f format) sweep(t *testing.T, s setting) {
	args := f.arguments(1 << 12)
	if *dense && s.target != ll2spv.WebGPU {
		args = f.arguments(1 << 18)
	}
	source, launches := f.kernels(args)
	text := harness.FromC(t, source)
	if s.loose {
		text = loosen(t, text, s.fused)
	}
	binary := harness.Compile(t, text, ll2spv.Options{Target: s.target})
	mayFlush := f == float || f == double && s.target != ll2spv.WebGPU && flushesDoubles(t)
	for i, fn := range functions {
		t.Run(fn.name(), func(t *testing.T) {
			if s.compiler == driver.Tint && f == double && strings.HasSuffix(fn.name(), "gamma") {
				t.Skip("skipped: SwiftShader cannot compile it")
			}
			ours, err := driver.Job{Binary: binary, Launches: launches[i : i+1], Compiler: s.compiler}.Results()
			harness.Check(t, err)
			got := f.decode(ours[0].Args[0].Data)
			var second []float64
			if f == double {
				results, err := driver.RunSource([]byte(source), "", launches[i])
				harness.Check(t, err)
				second = f.decode(results[0].Args[0].Data)
			}
			worst, where := 0.0, ""
			for j := range got {
				x, y, z := args[0][j], args[1][j], args[2][j]
				e := f.ulps(got[j], fn.reference(x, y, z))
				if e > worst && mayFlush {
					e = f.flushedULPs(got[j], fn, [3]float64{x, y, z})
				}
				if f == double {
					e = min(e, f.ulps(got[j], second[j]))
				}
				if e > worst {
					worst = e
					where = fmt.Sprintf("%s of %v, %v, %v is %v, want %v", fn.call, x, y, z, got[j], fn.reference(x, y, z))
				}
			}
			t.Logf("%.2f ULP", worst)
			if worst > fn.bound {
				t.Error(where)
			}
		})
	}
}
