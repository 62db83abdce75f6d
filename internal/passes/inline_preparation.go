package passes

import (
	"slices"

	"ll2spv/internal/core/ir"
	"ll2spv/internal/passes/renderscript"
)

const alwaysInline = "alwaysinline"

// kernelSet returns the addresses of the spir_kernel functions, and of a script's kernels.
func kernelSet(m *ir.Module) map[*ir.Value]bool {
	kernels := map[*ir.Value]bool{}
	for _, f := range m.Functions {
		if f.IsKernel() {
			kernels[f.Value] = true
		}
	}
	for _, k := range renderscript.Kernels(m) {
		kernels[k.Value] = true
	}
	return kernels
}

func prepareInlining(m *ir.Module) {
	kernels := kernelSet(m)
	for _, f := range m.Definitions() {
		if kernels[f.Value] {
			continue
		}
		f.FuncAttrs = f.FuncAttrs.Without("noinline", "optnone").With(ir.Attr{Name: alwaysInline})
		// LLVM allows an internal symbol no visibility and no DLL storage.
		f.Linkage, f.Qualifiers = "internal", slices.DeleteFunc(slices.Clone(f.Qualifiers), func(word string) bool {
			return word == "hidden" || word == "protected" || word == "dllexport"
		})
	}
}
