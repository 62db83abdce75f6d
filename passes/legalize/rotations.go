package legalize

import "ll2spv/core/ir"

// splitRotations rotates 64 bits by a constant as two words, for each of which GPUs have one instruction. NVIDIA's
// Vulkan driver takes twice as many for the shifts of the whole.
func splitRotations(f *ir.Function) {
	f.Rewrite(func(b *ir.Builder, v *ir.Value) *ir.Value {
		x, amount := rotated(v)
		if x == nil {
			return v
		}
		// The driver would put words that were cut out by shifts together again.
		pair := b.Cast(ir.OpBitCast, x, b.VectorType(2, b.I32))
		words := b.Gather(pair.Type, func(i int) *ir.Value {
			own, other := b.Extract(pair, i^amount/32), b.Extract(pair, i^amount/32^1)
			if amount == 32 {
				return own
			}
			return b.Binary(ir.OpOr, b.BinaryInt(ir.OpShl, own, amount%32), b.BinaryInt(ir.OpLShr, other, 32-amount%32))
		})
		return b.Cast(ir.OpBitCast, words, v.Type)
	})
}

// rotated returns the number of 64 bits that v rotates to the left by a constant, or nil.
func rotated(v *ir.Value) (x *ir.Value, amount int) {
	if v.Op != ir.OpOr && v.Op != ir.OpXor && v.Op != ir.OpAdd || v.Type.Kind != ir.Int || v.Type.Bits != 64 {
		return nil, 0
	}
	left, right := v.Arg(0), v.Arg(1)
	if left.Op == ir.OpLShr {
		left, right = right, left
	}
	if left.Op != ir.OpShl || right.Op != ir.OpLShr || left.Arg(0) != right.Arg(0) {
		return nil, 0
	}
	amount, ok := left.Arg(1).SplatInt()
	if !ok || amount <= 0 || amount >= 64 || !right.Arg(1).IsInt(64-amount) {
		return nil, 0
	}
	return left.Arg(0), amount
}
