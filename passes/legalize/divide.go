package legalize

import (
	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// expandDivisions divides in 64 bits by multiplying with a reciprocal, which a loop need compute only once.
// No GPU has such an instruction, and NVIDIA's driver miscompiles other code in a shader that asks for one.
func expandDivisions(f *ir.Function) {
	// nearlyShort is the range of an id plus a number or two, which nearly always fits a word.
	const nearlyShort = 36
	if !f.Contains(isWideDivision) {
		return
	}
	integers, mayBeShort := flow.KnowIntegers(f, flow.Loops(f)), map[*ir.Value]bool{}
	for v := range f.Instructions() {
		if isWideDivision(v) && v.Type.Kind == ir.Int && !v.Args[1].IsConst() {
			runsOnce := integers.Forest.Of(v.Block) == nil // and so would not share its reciprocal
			mayBeShort[v] = integers.Of(v.Args[1]).FitsSigned(nearlyShort) && (runsOnce || integers.Of(v.Args[0]).FitsSigned(nearlyShort))
		}
	}
	f.Rewrite(func(b *ir.Builder, v *ir.Value) *ir.Value {
		if !isWideDivision(v) {
			return v
		}
		d := divider{b, v.Type}
		if !mayBeShort[v] {
			return d.byMagnitudes(v, d.divide)
		}
		x, y := v.Args[0], v.Args[1]
		isShort := b.Compare(ir.EQ, d.high(b.Binary(ir.OpOr, x, y)), b.Zero(v.Type))
		return b.If(b.Op(ir.OpFreeze, b.I1, isShort), func() *ir.Value {
			return b.Cast(ir.OpZExt, b.Binary(v.Op.Unsigned(), b.Cast(ir.OpTrunc, x, b.I32), b.Cast(ir.OpTrunc, y, b.I32)), v.Type)
		}, func() *ir.Value { return d.byMagnitudes(v, d.divide) })
	})
}

func isWideDivision(v *ir.Value) bool { return v.Op.IsDivision() && isWide(v) }

func isRemainder(v *ir.Value) bool { return v.Op == ir.OpURem || v.Op == ir.OpSRem }

type divider struct {
	*ir.Builder
	t *ir.Type
}

// byMagnitudes does a division of any kind with one that knows no signs.
func (d divider) byMagnitudes(v *ir.Value, divide func(x, y *ir.Value, remainder bool) *ir.Value) *ir.Value {
	x, xSign := d.magnitude(v, 0)
	y, ySign := d.magnitude(v, 1)
	if isRemainder(v) {
		return d.negateBy(xSign, divide(x, y, true))
	}
	return d.negateBy(d.Binary(ir.OpXor, xSign, ySign), divide(x, y, false))
}

// magnitude returns an operand of a division without its sign, and a number that has the sign in all bits.
func (d divider) magnitude(division *ir.Value, operand int) (magnitude, sign *ir.Value) {
	x := division.Args[operand]
	if division.Op == division.Op.Unsigned() {
		return x, d.Zero(d.t)
	}
	sign = d.BinaryInt(ir.OpAShr, x, d.t.Scalar().Bits-1)
	return d.negateBy(sign, x), sign
}

// negateBy negates x where sign has all bits set.
func (d divider) negateBy(sign, x *ir.Value) *ir.Value {
	return d.Binary(ir.OpSub, d.Binary(ir.OpXor, x, sign), sign)
}

func (d divider) divide(x, y *ir.Value, remainder bool) *ir.Value {
	if n, ok := y.SplatInt(); ok && n > 0 {
		quotient := d.byConstant(x, uint64(n))
		return either(remainder, d.rest(x, y, quotient), quotient)
	}
	// The reciprocal is short by less than 2, so the quotient is by at most 2.
	return d.correct(x, y, d.highProduct(x, d.reciprocal(y)), 2, remainder)
}

// correct finishes a division, given a quotient that is short by at most some steps.
func (d divider) correct(x, y, quotient *ir.Value, steps int, remainder bool) *ir.Value {
	rest := d.rest(x, y, quotient)
	for range steps {
		goes := d.Compare(ir.UGE, rest, y)
		quotient = d.Binary(ir.OpAdd, quotient, d.Cast(ir.OpZExt, goes, d.t))
		rest = d.Select(goes, d.Binary(ir.OpSub, rest, y), rest)
	}
	return either(remainder, rest, quotient)
}

func (d divider) rest(x, y, quotient *ir.Value) *ir.Value {
	return d.Binary(ir.OpSub, x, d.Binary(ir.OpMul, quotient, y))
}

// reciprocal approaches 2⁶⁴/y from below. Floats give 19 bits, and each step of Newton's doubles them.
func (d divider) reciprocal(y *ir.Value) *ir.Value {
	// The margin covers three roundings and the 2.5 ULP of Vulkan's division.
	const unit, margin = 1 << 32, 1 - 0x1p-20
	float, word := d.Like(d.t, d.Float), d.Like(d.t, d.I32)
	toFloat := func(x *ir.Value) *ir.Value { return d.Cast(ir.OpUIToFP, d.Cast(ir.OpTrunc, x, word), float) }
	const ordinary = ir.NoNaNs | ir.NoInfs | ir.NoSignedZeros // which asks the device for no float controls
	toWord := func(x *ir.Value) *ir.Value {
		// The clamp changes nothing unless y is 0, and is cheaper than the guard of remove-undefined.
		x = d.CallPure(ir.GLSLPrefix+"NClamp", float, x, d.Zero(float), d.ConstFloat(float, unit-0x100))
		x.Flags = ordinary
		return d.Cast(ir.OpZExt, d.Cast(ir.OpFPToUI, x, word), d.t)
	}
	finite := func(op ir.Op, x, y *ir.Value) *ir.Value {
		v := d.Make(op, float, x, y)
		v.Flags = ordinary
		return d.Build(v)
	}
	shifted := func(x *ir.Value) *ir.Value { return finite(ir.OpFMul, x, d.ConstFloat(float, unit)) }

	divisor := finite(ir.OpFAdd, shifted(toFloat(d.high(y))), toFloat(y))
	estimate := finite(ir.OpFDiv, d.ConstFloat(float, unit*margin), divisor)
	high := toWord(estimate)
	r := d.Binary(ir.OpOr, d.BinaryInt(ir.OpShl, high, 32), toWord(shifted(finite(ir.OpFSub, estimate, toFloat(high)))))
	minusY := d.Binary(ir.OpSub, d.Zero(d.t), y)
	for range 2 {
		r = d.Binary(ir.OpAdd, r, d.highProduct(r, d.Binary(ir.OpMul, r, minusY)))
	}
	return r
}

func (d divider) high(x *ir.Value) *ir.Value { return d.BinaryInt(ir.OpLShr, x, 32) }

func (d divider) low(x *ir.Value) *ir.Value {
	return d.Cast(ir.OpZExt, d.Cast(ir.OpTrunc, x, d.Like(d.t, d.I32)), d.t)
}

// highProduct returns the upper half of a product.
func (d divider) highProduct(x, y *ir.Value) *ir.Value {
	if !isWide(x) || d.Offers(ir.Int64) {
		return d.upperHalf("UMulExtended", x, y)
	}
	addProduct := func(sum, x, y *ir.Value) *ir.Value { return d.Binary(ir.OpAdd, d.Binary(ir.OpMul, x, y), sum) }
	middle := addProduct(d.high(d.Binary(ir.OpMul, d.low(x), d.low(y))), d.high(x), d.low(y))
	carry := d.high(addProduct(d.low(middle), d.low(x), d.high(y)))
	return addProduct(d.Binary(ir.OpAdd, d.high(middle), carry), d.high(x), d.high(y))
}
