package run_test

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"ll2spv"
	"ll2spv/spirv"
	"ll2spv/spirv/launch"
	"ll2spv/spirv/run"
	"ll2spv/test/harness"
)

var targets = []ll2spv.Target{ll2spv.OpenCL, ll2spv.Vulkan}

func readFile(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	harness.Check(t, err)
	return string(data)
}

func compile(t testing.TB, target ll2spv.Target, source string, flags ...string) []byte {
	t.Helper()
	ir := harness.FromC(t, source, append(flags, "-fno-discard-value-names")...)
	return harness.Compile(t, ir, ll2spv.Options{Target: target})
}

func interpret(t testing.TB, binary []byte, l *launch.Launch) *launch.Result {
	t.Helper()
	results, err := harness.InterpretWith(run.Options{}, binary, l)
	harness.Check(t, err)
	return results[0]
}

func firstFinding(result *launch.Result) string {
	if len(result.Findings) == 0 {
		return "none"
	}
	return result.Findings[0].Kind + ": " + result.Findings[0].Message
}

func TestFindings(t *testing.T) {
	source := readFile(t, "findings.cl")
	l := harness.Launch(t, `{"global": [128], "local": [64], "steps": 1e7,
		"args": [{"type": "i32", "count": 128, "fill": "ramp"}]}`)
	for _, target := range targets {
		binary := compile(t, target, source)
		for _, match := range regexp.MustCompile(`// (.*)\nkernel void (\w+)`).FindAllStringSubmatch(source, -1) {
			l.Kernel = match[2]
			if got := firstFinding(interpret(t, binary, l)); !strings.HasPrefix(got, match[1]) {
				t.Errorf("%s on %s:\ngot  %s\nwant %s", l.Kernel, target, got, match[1])
			}
		}
	}
}

func TestOverrunWithinAWord(t *testing.T) {
	const want = "out-of-bounds: work-item 5 reads 1 byte at offset 5 of 'in', which has 5 bytes"
	l := harness.Launch(t, `{"global": [6], "args": [{"type": "u8", "count": 5}, {"type": "i32", "count": 6}]}`)
	for _, target := range targets {
		binary := compile(t, target, `kernel void k(global uchar *in, global int *out) {
			out[get_global_id(0)] = in[get_global_id(0)];
		}`)
		if got := firstFinding(interpret(t, binary, l)); got != want {
			t.Errorf("%s: got %s", target, got)
		}
	}
}

func TestOverrunIntoPadding(t *testing.T) {
	const want = "out-of-bounds: work-item 0 writes 4 bytes at offset 48 of 'seen', which has 48 bytes"
	binary := harness.Compile(t, `kernel void k(global int *data) {
		int seen[12];
		for (int i = data[1]; i < data[0]; i++) seen[i] = i;
		data[0] = seen[data[1]];
	}`, ll2spv.Options{})
	if !bytes.Contains(binary, []byte(spirv.UsedPrefix+"12")) {
		t.Error("the array is not padded")
	}
	l := harness.Launch(t, `{"global": [1], "args": [{"type": "i32", "values": [13, 0]}]}`)
	if got := firstFinding(interpret(t, binary, l)); got != want {
		t.Errorf("got %s", got)
	}
}

// TestOverrunOfUnrolledArray has arrays that live in registers, since their length bounds the loops.
func TestOverrunOfUnrolledArray(t *testing.T) {
	binary := harness.Compile(t, `kernel void k(global int *data) {
		int a[6], n = data[0], sum = 0;
		for (int i = 0; i < n; i++) a[i] = i + 1;
		for (int i = 0, ahead = a[0]; i < n; i++) sum += ahead, data[1] = ahead = a[i + 1];
		data[0] = sum;
	}`, ll2spv.Options{})
	for _, c := range []struct {
		n, sum  int32
		finding string
	}{
		{5, 15, "none"},
		{6, 21, "out-of-bounds: work-item 0 reads 4 bytes at offset 24 of 'a', which has 24 bytes"},
		{9, 21, "out-of-bounds: work-item 0 writes 4 bytes at offset 24 of 'a', which has 24 bytes"},
	} {
		result := interpret(t, binary, harness.Launch(t, fmt.Sprintf(`{"global": [1], "args": [{"type": "i32", "values": [%d, 0]}]}`, c.n)))
		if finding, sum := firstFinding(result), harness.Numbers[int32](result.Args[0])[0]; finding != c.finding || sum != c.sum {
			t.Errorf("n = %d: got %d and %s", c.n, sum, finding)
		}
	}
}

// TestUnrolledArrayKeepsWorkItemsTogether has a loop whose count differs among them.
func TestUnrolledArrayKeepsWorkItemsTogether(t *testing.T) {
	binary := harness.Compile(t, `kernel void k(global int *data) {
		int a[8], id = get_local_id(0);
		for (int i = 0; i <= id; i++) {
			if (i == 0) barrier(CLK_GLOBAL_MEM_FENCE);
			a[i] = data[i];
		}
		data[8 + id] = a[id];
	}`, ll2spv.Options{})
	l := harness.Launch(t, `{"global": [8], "local": [8], "args": [{"type": "i32", "count": 16}]}`)
	if got := firstFinding(interpret(t, binary, l)); got != "none" {
		t.Error(got)
	}
}
