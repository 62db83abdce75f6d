package flow

import (
	"strings"

	"ll2spv/core/ir"
)

// Varying marks, by ID, the instructions that follow from a work-item's own number. It overlooks what gets there
// through branches, stores and earlier iterations, so it can say what is fast but not what is right.
func Varying(f *ir.Function) []bool {
	varies := ir.ByValue[bool](f)
	for v := range f.Instructions() {
		varies[v.ID] = v.IsAtomicCall() || strings.Contains(v.Intrinsic(ir.BuiltInPrefix), "Invocation")
		for _, arg := range v.Args {
			varies[v.ID] = varies[v.ID] || arg.Block != nil && varies[arg.ID]
		}
	}
	return varies
}
