package conformance

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"ll2spv"
	"ll2spv/spirv/launch"
	"ll2spv/test/harness"
)

// sweepWords is no multiple of 4, so that a load which is too wide leaves the buffer.
const sweepWords = 1027

// sweepGrammar makes counted loops over a buffer, which the pass batch does in rounds. A word in capitals stands for
// any of its forms, and no index leaves [0, last].
var sweepGrammar = map[string][]string{
	"KERNEL": {
		"typedef TYPE Element; global const Element *p = (global const Element *)in; COUNTER i = 0, first = START;" +
			" int last = 4 * words / sizeof(Element) - 1; NEST; *out += sum + i;",
	},
	"TYPE":    {"uchar", "char", "ushort", "short", "uint", "float", "uint2", "float2", "uchar4", "ulong", "float3"},
	"COUNTER": {"int", "int", "uint", "size_t"},
	"START":   {"0", "0", "pitch", "id * pitch", "id * 16", "id", "id * 8 + pitch", "(id + 1) * pitch + 4"},
	"NEST":    {"LOOP", "LOOP LOOP", "for (int row = 0; row < pitch % 4; row++, first += pitch) LOOP", "if (id & 1) LOOP", "WINDOW"},
	"WINDOW":  {"for (int row = 0; row <= pitch % 4; row++) { int n = (pitch + row * 3) % 11; LOOP }"},
	"LOOP": {
		"for (i = first; i BELOW first + n; i++) { BODY }", "for (i = first; i < first + n; i += STEP) { BODY }",
		"for (i = first; first + n + id > i; i++) { BODY }", "for (i = first + n; i > first; i--) { BODY }",
		"for (i = first + n; i-- != first;) { BODY }", "for (i = first + n + 3; i >= first + 3; i -= STEP) { BODY }",
		"{ i = first; do { BODY } while (++i < first + n); }",
		"for (global const Element *q = p + first; q != p + first + n; q++) sum = sum * 3 + BITS(*q);",
	},
	"BELOW": {"<", "<=", "!="},
	"STEP":  {"1", "2", "3"},
	"BODY": {
		"USE", "USE", "USE USE", "USE if (sum & 8) USE", "USE if (sum & 16) continue; sum += i;", "USE *out += sum;",
		"switch (BITS(p[INDEX]) & 3) { case 0: sum++; break; case 1: USE default: sum ^= 5; }",
	},
	"USE":   {"sum = sum * 31 + BITS(p[INDEX]);", "sum = sum * 7 + BITS(p[i]) * BITS(p[i + STEP]);"},
	"INDEX": {"i", "i", "i + STEP", "last - i", "i >> 2", "i - first", "(i - first) * 2", "(i - first) * 2 + 1", "i + id"},
}

const sweepPrelude = `#define OVERLOAD(T, body) __attribute__((overloadable)) uint BITS(T x) { return body; }
OVERLOAD(int, x) OVERLOAD(uint, x) OVERLOAD(float, as_uint(x)) OVERLOAD(uint2, x.x - x.y) OVERLOAD(float2, BITS(as_uint2(x)))
OVERLOAD(uchar4, x.x + x.w * (char)x.y) OVERLOAD(ulong, x >> 7) OVERLOAD(float3, BITS(x.x) + BITS(x.yz))
`

var capitals = regexp.MustCompile(`[A-Z]{3,}`)

func derive(r *rand.Rand, form string) string {
	return capitals.ReplaceAllStringFunc(form, func(word string) string {
		if forms := sweepGrammar[word]; forms != nil {
			return derive(r, forms[r.IntN(len(forms))])
		}
		return word
	})
}

func TestRandomSweeps(t *testing.T) {
	faults := countDriverFaults(t)
	for seed := *firstSeed; seed < *firstSeed+*kernelCount/4; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			source, launches := sweeps(rand.New(rand.NewPCG(seed, 0)))
			want, err := platform{ll2spv.OpenCL, onInterpreter}.compileAndRun(toIR(t, plainClang, source), launches...)
			harness.Check(t, err)
			optimized := toIR(t, harness.Modern, source)
			onEachPlatform(t, func(t *testing.T, p platform) {
				if p.target != ll2spv.Vulkan {
					return
				}
				for _, input := range [][]byte{source, optimized} {
					if faulty := checkSweeps(t, p, input, launches, want); faulty {
						faults.add("lavapipe 22 is wrong after a divergent loop, and right in groups of one", seed)
					}
				}
			})
		})
	}
}

// checkSweeps tells whether lavapipe 22 contradicted itself: these work-items share nothing, so it must give the
// same values with each in a group of its own.
func checkSweeps(t *testing.T, p platform, input []byte, launches []*launch.Launch, want []*launch.Result) (faulty bool) {
	got, err := p.compileAndRun(input, launches...)
	harness.Check(t, err)
	for i, l := range launches {
		wrong := compare(got[i], want[i], 0)
		if wrong != nil && strings.Contains(p.describe(t), "Mesa 22.") {
			apart := *l
			apart.Local = []int{1}
			again, err := p.compileAndRun(input, &apart)
			harness.Check(t, err)
			wrong, faulty = compare(again[0], want[i], 0), true
		}
		if wrong != nil {
			t.Fatalf("launch %d, of %s: %v\n%s", i, l.Kernel, wrong, input)
		}
	}
	return faulty
}

func sweeps(r *rand.Rand) (source []byte, launches []*launch.Launch) {
	const kernels, items = 10, 8
	in := make([]uint32, sweepWords)
	for i := range in {
		in[i] = r.Uint32()&^(1<<30) | 1<<29 // as a float, an ordinary number
	}
	number := func(n int) launch.Arg {
		return launch.Arg{Type: launch.U32, IsValue: true, Data: harness.Bytes([]uint32{uint32(n)})}
	}
	var text strings.Builder
	for k := range kernels {
		fmt.Fprintf(&text, "kernel void k%d(global uint *out, global const uint *in, int words, int n, int pitch) {\n"+
			"  int id = get_global_id(0); uint sum = 0; out += id;\n  %s\n}\n", k, derive(r, "KERNEL"))
		for _, shape := range [][2]int{{8 * r.IntN(5), 16}, {r.IntN(10), r.IntN(16)}, {8 + r.IntN(32), 1 + r.IntN(15)}} {
			launches = append(launches, &launch.Launch{Kernel: fmt.Sprint("k", k), Global: []int{items}, Args: []launch.Arg{
				buffer(make([]uint32, items)), buffer(in), number(sweepWords), number(shape[0]), number(shape[1]),
			}})
		}
	}
	return []byte(sweepPrelude + text.String()), launches
}
