package passes

import (
	"slices"
	"strings"

	"ll2spv/core/ir"
)

// webGPUForms rewrites what SPIR-V allows and naga, which reads it for WebGPU, does not. It comes last, as any
// folding would undo it.
func webGPUForms(f *ir.Function) {
	var casts []*ir.Value
	castOf := map[*ir.Value]*ir.Value{}
	f.Rewrite(func(b *ir.Builder, v *ir.Value) *ir.Value {
		for i, arg := range v.Args {
			if isNotFinite(arg) && castOf[arg] == nil {
				castOf[arg] = b.Make(ir.OpBitCast, arg.Type, bitsOf(b, arg))
				casts = append(casts, castOf[arg])
			}
			if castOf[arg] != nil {
				v.Args[i] = castOf[arg]
			}
		}
		switch {
		case v.IsAtomicCall(), strings.HasPrefix(v.Intrinsic(ir.CorePrefix), "Group"):
			for i, arg := range v.CallArgs() { // naga may have to fetch one from a variable, and then does so too late
				if arg.Type.Kind != ir.Pointer && arg.Block != nil && (arg.Block != b.Block || arg.Op == ir.OpPhi) {
					v.Args[i] = again(b, arg)
				}
			}
		case v.Type.Kind != ir.Vector || !v.Type.IsBool():
		case v.Op == ir.OpAnd || v.Op == ir.OpMul:
			return b.Append(b.Make(ir.OpSelect, v.Type, v.Args[0], v.Args[1], b.Zero(v.Type)))
		case v.Op == ir.OpOr:
			return b.Append(b.Make(ir.OpSelect, v.Type, v.Args[0], b.ConstInt(v.Type, -1), v.Args[1]))
		}
		return v
	})
	f.Blocks[0].Prepend(casts)
}

// again computes a value anew.
func again(b *ir.Builder, x *ir.Value) *ir.Value {
	return b.Append(b.Make(ir.OpSelect, x.Type, b.ConstInt(b.Like(x.Type, b.I1), -1), x, x))
}

func isNotFinite(v *ir.Value) bool {
	const exponent = 0x7f800000
	t := v.Type.Scalar()
	return t.Kind == ir.Float && t.Bits == 32 &&
		(v.Op == ir.OpConst && v.Bits&exponent == exponent || v.Op == ir.OpAggregate && slices.ContainsFunc(v.Args, isNotFinite))
}

func bitsOf(b *ir.Builder, floats *ir.Value) *ir.Value {
	return b.Gather(b.Like(floats.Type, b.I32), func(i int) *ir.Value { return b.ConstBits(b.I32, b.Extract(floats, i).Bits) })
}
