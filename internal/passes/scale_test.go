package passes

import (
	"fmt"
	"runtime/debug"
	"strings"
	"testing"

	"ll2spv/internal/core/ir"
)

// repeat joins format for each i below n, which it gets as arguments 1, with i+1 as argument 2.
func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"%.0[2]s", i, fmt.Sprint(i+1))
	}
	return text.String()
}

// largeKernels are shapes on which a careless pass takes quadratic time, or recurses.
var largeKernels = []struct {
	name string
	text func(n int) string
}{
	{"long-lived variables", func(n int) string {
		return "define spir_kernel void @k(ptr %out, i1 %c) {\n" + repeat(n, "%%v%[1]d = alloca i32\n") + "br label %b0\n" +
			repeat(n, "b%[1]d: br i1 %%c, label %%set%[1]d, label %%b%[2]s\nset%[1]d: store i32 %[1]d, ptr %%v%[1]d\nbr label %%b%[2]s\n") +
			fmt.Sprintf("b%d:\n", n) + repeat(n, "%%x%[1]d = load i32, ptr %%v%[1]d\nstore i32 %%x%[1]d, ptr %%out\n") + "ret void\n}"
	}},
	{"a call in each case", func(n int) string {
		return "define void @f(ptr %out) {\n%v = alloca ptr\nstore ptr %out, ptr %v\nbr label %use\n" +
			"use: %p = load ptr, ptr %v\nstore i32 1, ptr %p\nret void\n}\n" +
			"define spir_kernel void @k(ptr %out, i32 %x) {\nswitch i32 %x, label %end [" + repeat(n, " i32 %[1]d, label %%c%[1]d") + "]\n" +
			repeat(n, "c%[1]d: call void @f(ptr %%out)\nbr label %%end\n") + "end: ret void\n}"
	}},
	{"deep calls", func(n int) string {
		return repeat(n, "define i32 @f%[1]d(i32 %%x) {\n%%y = call i32 @f%[2]s(i32 %%x)\n%%z = add i32 %%y, 1\nret i32 %%z\n}\n") +
			fmt.Sprintf("define i32 @f%d(i32 %%x) {\nret i32 %%x\n}\n", n) +
			"define spir_kernel void @k(ptr %out, i32 %x) {\n%y = call i32 @f0(i32 %x)\nstore i32 %y, ptr %out\nret void\n}"
	}},
}

func cleanUp(m *ir.Module) {
	for _, name := range []string{"inline-preparation", "inline", "remove-nonkernels", "promote", "fold", "cse", "dce", "simplify-cfg"} {
		Find(name).Run(m)
	}
}

func TestLargeKernelsNeedLittleStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 18))
	for _, kernel := range largeKernels {
		m := mustParse(t, kernel.text(10_000))
		cleanUp(m)
		if len(m.Functions) != 1 || m.Functions[0].Contains(func(v *ir.Value) bool { return v.Op == ir.OpAlloca }) {
			t.Errorf("%s: a helper or an alloca remains", kernel.name)
		}
	}
}

func BenchmarkLargeKernels(b *testing.B) {
	for _, kernel := range largeKernels {
		for _, n := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(kernel.name, "/", n), func(b *testing.B) {
				text := kernel.text(n)
				for b.Loop() {
					b.StopTimer()
					m := mustParse(b, text)
					b.StartTimer()
					cleanUp(m)
				}
			})
		}
	}
}

func TestInliningStopsBeforeItGrows(t *testing.T) {
	const levels = 80
	m := mustParse(t, repeat(levels, "define void @f%[1]d() {\ncall void @f%[2]s()\ncall void @f%[2]s()\nret void\n}\n")+
		fmt.Sprintf("define void @f%d() {\nret void\n}\ndefine spir_kernel void @k() {\ncall void @f0()\nret void\n}", levels))
	before := m.NumInstructions()
	prepareInlining(m)
	if m.Log.Catch(func() { inline(m) }) || !strings.Contains(m.Log.Messages[0].Text, "would add over") {
		t.Errorf("got %v, want an error about the size", m.Log.Messages)
	}
	if m.NumInstructions() != before {
		t.Errorf("the module grew from %d to %d instructions", before, m.NumInstructions())
	}
}
