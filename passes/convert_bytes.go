package passes

import (
	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// convertBytes makes a float of 8 or 16 loaded bits by putting them at the end of 2²³, and taking that away.
// NVIDIA's Vulkan driver converts them in a unit that is an eighth as fast.
func convertBytes(f *ir.Function) {
	if !f.Module.Offers(ir.AnyInstructions) || !f.Contains(convertsNarrowLoad) {
		return
	}
	flow.Order(f)
	f.Rewrite(func(b *ir.Builder, v *ir.Value) *ir.Value {
		if !convertsNarrowLoad(v) {
			return v
		}
		load, power := v.Arg(0).Arg(0), b.ConstFloat(b.Float, 0x1p23)
		// The bits beyond the field do not matter, and this conversion is the one that costs nothing.
		word := b.CallPure(ir.CorePrefix+"SConvert", b.I32, load)
		sum := b.CallPure(ir.CorePrefix+"BitFieldInsert", b.I32, b.Cast(ir.OpBitCast, power, b.I32), word, b.Int32(0), b.Int32(load.Type.Bits))
		return b.Binary(ir.OpFSub, b.Cast(ir.OpBitCast, sum, b.Float), power)
	})
}

func convertsNarrowLoad(v *ir.Value) bool {
	if v.Op != ir.OpUIToFP && v.Op != ir.OpSIToFP || v.Arg(0).Op != ir.OpZExt {
		return false
	}
	m, load := v.Block.Func.Module, v.Arg(0).Arg(0)
	return v.Type == m.Float && load.Op == ir.OpLoad && (load.Type == m.I8 || load.Type == m.I16) && m.OffersInt(load.Type.Bits)
}
