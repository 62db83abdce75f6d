package conformance

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"ll2spv"
	"ll2spv/spirv/launch"
	"ll2spv/test/driver"
	"ll2spv/test/harness"
)

// A loopWriter writes statements in which a few variables count, copy and swap each other. Those are what the
// loop passes and the WGSL printer rearrange, and the counters of the random kernels are never assigned.
type loopWriter struct{ *rand.Rand }

var (
	plainForms = []string{
		"V = V;", "V += N;", "V++;", "V = V + V;", "V ^= V * 3;", "{ uint t = a; a = b; b = t; }", "{ uint t = i; i = j; j = t; }",
		"sum = sum * 31 + V;", "sum += in[V & 63];", "*out += V & 7;", "V = C ? V : V + N;", "V = *out & 15;",
	}
	jumpForms   = []string{"if (C) break;", "if (C) continue;", "if (C) { S continue; }", "if (C) { S break; }", "if (C && C) goto end;"}
	nestedForms = []string{
		"if (C) { S }", "if (C) { S S } else { S }", "switch (V & 3) { case 0: S case 1: S break; default: S }",
		"for (i = V & 3; i < N; i++) { L }", "for (uint j = 0; j < N; j += 2) { L }", "for (uint i = V & 7; i < id; i += N) { L }",
		"for (; a < N; a++, b += a) { L }", "while (V < N && C) { L }", "do { L } while (C);", "for (uint j = N; j-- > 0;) { L }",
	}
)

func (w loopWriter) pick(words ...string) string { return words[w.IntN(len(words))] }

// expand replaces the capitals of a form: a Variable, a Number, a Condition, a Statement, a Loop's body.
func (w loopWriter) expand(form string, depth int, inLoop bool) string {
	var out strings.Builder
	for _, c := range form {
		switch c {
		case 'V':
			out.WriteString(w.pick("a", "b", "i", "i", "j", "j"))
		case 'N':
			fmt.Fprint(&out, 1+w.IntN(24))
		case 'C':
			out.WriteString(w.expand(w.pick("V < V", "V > N", "(V + id) % 3", "(sum & 4)", "V != id"), depth, inLoop))
		case 'L':
			out.WriteString(w.expand(w.pick("if (++fuel > 99) break; S S", "if (++fuel > 99) goto end; S", "*out += 1; if (*out > 999) break; S S"), depth, true))
		case 'S':
			out.WriteString(w.statement(depth, inLoop))
		default:
			out.WriteRune(c)
		}
	}
	return out.String()
}

func (w loopWriter) statement(depth int, inLoop bool) string {
	forms := plainForms
	switch choice := w.IntN(5); {
	case depth == 0 || depth < 3 && choice < 2:
		forms = nestedForms
	case inLoop && choice == 4:
		forms = jumpForms
	}
	return w.expand(w.pick(forms...), depth+1, inLoop)
}

func TestRandomLoops(t *testing.T) {
	checkRandomLoops(t, func(w loopWriter) string { return w.expand("S S", 0, false) })
}

// arrayForms stay within n elements of the private arrays p and q, whose length then bounds the loop. n is at least 1.
var arrayForms = []string{
	"for (int k = 0; k < n; k++) { p[k] = p[k] * 3 + V; S }", "for (uint k = 0; k <= n - 1; k += 2) { S q[k] += p[k]; }",
	"for (int k = 1; k != n; k++) p[k] += p[k - 1] ^ in[k + N];", "{ int k = 0; do q[k] ^= V++; while (++k < n); }",
	"for (int k = 9; k > 9 - n; k--) { sum = sum * 5 + q[9 - k]; S }", "for (size_t k = 0; k < n && C; k++) a += p[k]++;",
	"for (int m = n; m > 1; m--) for (int k = 0; k + 1 < m; k++) p[k] = p[k] * 7 + p[k + 1];",
	"for (int m = 0; m < n; m++) { for (int k = 0; k < m; k++) q[m] += p[k] * N; p[m] ^= q[m]; }",
	"for (int k = 0; k < n; k++) { if (k + 1 < n) b += q[k + 1]; q[k] += b; }", "for (int k = n; k-- > 0;) sum = sum * 3 + p[k];",
}

func TestRandomLoopsOverArrays(t *testing.T) {
	checkRandomLoops(t, func(w loopWriter) string {
		length := 1 + w.IntN(w.IntN(34)+1)
		text := fmt.Sprintf("uint p[%d] = {id}, q[%[1]d] = {7}; int n = 1 + %s %% %[1]d;\n", length, w.pick("id", "(in[5] & 255)"))
		loop := func() string { return w.expand(w.pick(arrayForms...), 2, true) + "\n" }
		return text + loop() + loop() + loop() + "for (int k = 0; k < n; k++) sum = sum * 31 + p[k] - q[k];"
	})
}

// longForms count in 64 bits from s to e, which lie near where 32 stop being enough.
var longForms = []string{
	"for (ulong k = s; k < e; k++) { sum = sum * 31 + in[k & 63] + (k >> 31); S }", "for (long k = s - 9; k <= (long)e; k += N) { S sum += k / 3; }",
	"for (ulong k = s; k != e; k++) { S sum ^= k * V; }", "for (size_t k = s; e > k; k += 1 + id) sum += (float)k > 3e9f;",
	"{ ulong k = s; do sum += k % 5; while (++k < e); sum += k >> 30; }", "for (size_t k = 0; k < (int)in[V & 63] % 256 + 256u; k++) sum += in[k & 63];",
	"{ size_t k = s; for (; k < e && C; k += 2) { S } sum += k >> 29; }", "for (long k = s; k < (long)e; k++) for (long m = k; m < (long)e; m += 3) sum += m >> 30;",
}

func TestRandomLoopsOfLongCounters(t *testing.T) {
	checkRandomLoops(t, func(w loopWriter) string {
		text := fmt.Sprintf("ulong s = %s + id - %s, e = s + (in[id] & 31);\n",
			w.pick("16ul", "0x80000000ul", "0x100000000ul", "(1ul << in[id] % 40)"), w.pick("0", "16", "40"))
		return text + "if ((long)s >= 0) {" + w.expand(w.pick(longForms...), 2, true) + "\n" + w.expand(w.pick(longForms...), 2, true) + "}"
	})
}

func checkRandomLoops(t *testing.T, statements func(loopWriter) string) {
	const kernelsPerSeed, items = 12, 32
	faults := countDriverFaults(t)
	for seed := *firstSeed; seed < *firstSeed+*kernelCount/4; seed++ {
		w, source := loopWriter{rand.New(rand.NewPCG(seed, 0))}, ""
		var launches []*launch.Launch
		for i := range kernelsPerSeed {
			source += fmt.Sprintf(`kernel void k%d(global uint *out, global uint *in) {
				uint id = get_global_id(0), a = id, b = in[id] & 7, i = 0, j = 1, sum = 0, fuel = 0; out += id; *out = 0;
				%s
				end: *out ^= sum + %s; }
			`, i, statements(w), w.expand("a + V * 5", 0, false))
			launches = append(launches, &launch.Launch{Kernel: fmt.Sprint("k", i), Global: []int{items}, Args: caseLaunch().Args})
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			checkLoops(t, []byte(source), launches, seed, faults)
		})
	}
}

// checkLoops takes the values from clang's unoptimized IR, which the target opencl leaves much as it is.
func checkLoops(t *testing.T, source []byte, launches []*launch.Launch, seed uint64, faults *driverFaults) {
	want, err := platform{ll2spv.OpenCL, onInterpreter}.compileAndRun(toIR(t, plainClang, source), launches...)
	harness.Check(t, err)
	differences := func(got []*launch.Result, err error) error {
		harness.Check(t, err)
		for i := range got {
			if wrong := compare(got[i], want[i], 0); wrong != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", launches[i].Kernel, wrong))
			}
		}
		return err
	}
	for _, input := range [][]byte{source, toIR(t, harness.Modern, source)} {
		for _, p := range []platform{{ll2spv.Vulkan, onInterpreter}, {ll2spv.Vulkan, onDriver}, {ll2spv.WebGPU, onNaga}} {
			binary, err := p.compile(input)
			harness.Check(t, err)
			withoutLLVM := driver.Job{Binary: binary, Launches: launches, Setting: "GALLIVM_PERF=nopt"}
			switch wrong := differences(p.run(binary, launches...)); {
			case wrong == nil:
			case t.Name() == "TestRandomLoops/22" && p.name != onInterpreter.name && differences(withoutLLVM.Results()) == nil:
				faults.add("lavapipe runs our output wrong, and right without LLVM's optimizer", seed)
			default:
				t.Errorf("%v: %v\n%s", p, wrong, source)
			}
		}
	}
}
