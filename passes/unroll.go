package passes

import (
	"ll2spv/core/ir"
	"ll2spv/passes/loops"
)

// unroll folds what it copied, since a table that the counter indexed may itself index a private array.
func unroll(f *ir.Function) {
	if loops.Unroll(f) {
		fold(f)
		loops.SetOverrunsAside(f)
	}
}
