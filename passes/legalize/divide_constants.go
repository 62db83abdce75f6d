package legalize

import (
	"math/bits"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// DivideByConstants turns the quotient of a word and a constant into the upper half of a product, which NVIDIA's
// Vulkan driver does not. It does find the shifts for a power of two.
func DivideByConstants(f *ir.Function) {
	if !f.Module.Offers(ir.AnyInstructions) || !f.Contains(dividesByConstant) {
		return
	}
	flow.Order(f)
	f.Rewrite(func(b *ir.Builder, v *ir.Value) *ir.Value {
		if !dividesByConstant(v) {
			return v
		}
		d, x := divider{b, v.Type}, v.Args[0]
		n, _ := v.Args[1].SplatInt()
		divide := either(v.Op == v.Op.Unsigned(), d.byConstant, d.signedByConstant)
		quotient := divide(x, uint64(n))
		if isRemainder(v) {
			return d.rest(x, v.Args[1], quotient)
		}
		return quotient
	})
}

func dividesWords(v *ir.Value) bool {
	return v.Op.IsDivision() && v.Type.Scalar().Bits == 32 && v.Type.Lanes() <= 4
}

func dividesByConstant(v *ir.Value) bool {
	if !dividesWords(v) {
		return false
	}
	n, ok := v.Args[1].SplatInt()
	return ok && n > 0 && n&(n-1) != 0
}

// byConstant multiplies by a reciprocal that is rounded up, after Granlund and Montgomery. If one as wide as x
// leaves too large an error, it has a bit more.
func (d divider) byConstant(x *ir.Value, n uint64) *ir.Value {
	shift := bits.Len64(n) - 1
	if n == 1<<shift {
		return d.BinaryInt(ir.OpLShr, x, shift)
	}
	if factor, excess := d.fraction(1<<shift, n); excess <= 1<<shift {
		return d.BinaryInt(ir.OpLShr, d.highProduct(x, factor), shift)
	}
	factor, _ := d.fraction(2<<shift-n, n)
	part := d.highProduct(x, factor)
	return d.BinaryInt(ir.OpLShr, d.Binary(ir.OpAdd, d.BinaryInt(ir.OpLShr, d.Binary(ir.OpSub, x, part), 1), part), shift)
}

// signedByConstant adds x, since the reciprocal's top bit counts as a sign, and 1 to a negative quotient.
func (d divider) signedByConstant(x *ir.Value, n uint64) *ir.Value {
	shift := bits.Len64(n) - 1
	factor, _ := d.fraction(1<<shift, n)
	floor := d.BinaryInt(ir.OpAShr, d.Binary(ir.OpAdd, d.upperHalf("SMulExtended", x, factor), x), shift)
	return d.Binary(ir.OpAdd, floor, d.BinaryInt(ir.OpLShr, x, 31))
}

// fraction returns the bits after the point of a / n, rounded up, and n times what that added.
func (d divider) fraction(a, n uint64) (factor *ir.Value, excess uint64) {
	width := d.t.Scalar().Bits
	quotient, rest := bits.Div64(a>>(64-width), a<<width, n)
	return d.ConstInt(d.t, int(quotient+1)), n - rest
}

func (d divider) upperHalf(instruction string, x, y *ir.Value) *ir.Value {
	return d.Extract(d.CallPure(ir.CorePrefix+instruction, d.StructType(false, d.t, d.t), x, y), 1)
}
