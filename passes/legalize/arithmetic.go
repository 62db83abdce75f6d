package legalize

import (
	"math"
	"math/bits"
	"slices"

	"ll2spv/core/ir"
)

func (s *integers) binary(op ir.Op, left, right *ir.Value) limbs {
	t, signed := left.Type, op == ir.OpSDiv || op == ir.OpSRem || op == ir.OpAShr
	x, y := s.extended(left, signed), s.extended(right, signed && op != ir.OpAShr)
	var result limbs
	switch {
	case len(x) == 1 || op == ir.OpAnd || op == ir.OpOr || op == ir.OpXor:
		result = listOf(len(x), func(i int) *ir.Value { return s.Binary(op, x[i], y[i]) })
	case op == ir.OpAdd || op == ir.OpSub:
		result = s.addOrSubtract(op, x, y)
	case op == ir.OpMul:
		result = s.multiply(x, y)
	case op == ir.OpShl || op == ir.OpLShr || op == ir.OpAShr:
		result = s.shift(op, x, y[0])
	default:
		result = s.divide(x, y, signed, op == ir.OpURem || op == ir.OpSRem)
	}
	if signed || op == ir.OpAdd || op == ir.OpSub || op == ir.OpMul || op == ir.OpShl {
		return s.wrap(t, result)
	}
	return result
}

func (s *integers) zeros(x limbs) limbs { return slices.Repeat(limbs{s.Zero(x[0].Type)}, len(x)) }

// withCarry returns x + y or x - y, and a limb that is 1 if that wrapped.
func (s *integers) withCarry(op ir.Op, x, y *ir.Value) (result, carry *ir.Value) {
	result = s.Binary(op, x, y)
	if y.IsZero() || x.IsZero() && op == ir.OpAdd {
		return result, s.Zero(x.Type)
	}
	return result, s.Cast(ir.OpZExt, s.Compare(either(op == ir.OpAdd, ir.ULT, ir.UGT), result, x), x.Type)
}

func (s *integers) addOrSubtract(op ir.Op, x, y limbs) limbs {
	carry := s.Zero(x[0].Type)
	return listOf(len(x), func(i int) *ir.Value {
		limb, first := s.withCarry(op, x[i], y[i])
		limb, second := s.withCarry(op, limb, carry)
		carry = s.Binary(ir.OpOr, first, second)
		return limb
	})
}

func (s *integers) negateIf(cond *ir.Value, x limbs) limbs {
	return s.choose(cond, s.addOrSubtract(ir.OpSub, s.zeros(x), x), x)
}

// magnitude returns an extended number without its sign, and whether it was negative.
func (s *integers) magnitude(x limbs, signed bool) (limbs, *ir.Value) {
	if !signed {
		return x, s.Bool(false)
	}
	negative := s.Compare(ir.SLT, x[len(x)-1], s.Zero(x[0].Type))
	return s.negateIf(negative, x), negative
}

func (s *integers) multiply(x, y limbs) limbs {
	product := s.zeros(x)
	for i := range x {
		carry := s.Zero(x[0].Type)
		for j := range len(x) - i {
			sum, first := s.withCarry(ir.OpAdd, product[i+j], s.Binary(ir.OpMul, x[i], y[j]))
			sum, second := s.withCarry(ir.OpAdd, sum, carry)
			product[i+j] = sum
			if i+j+1 < len(x) {
				carry = s.Binary(ir.OpAdd, s.Binary(ir.OpAdd, s.highProduct(x[i], y[j]), first), second)
			}
		}
	}
	return product
}

// highProduct returns the upper limb of the product of two.
func (s *integers) highProduct(x, y *ir.Value) *ir.Value {
	if x.IsZero() || y.IsZero() {
		return s.Zero(x.Type)
	}
	if x.Type == s.I32 && s.Offers(ir.AnyInstructions) {
		return divider{s.Builder, s.I32}.upperHalf("UMulExtended", x, y)
	}
	half := x.Type.Bits / 2
	low := func(v *ir.Value) *ir.Value { return s.BinaryInt(ir.OpAnd, v, 1<<half-1) }
	high := func(v *ir.Value) *ir.Value { return s.BinaryInt(ir.OpLShr, v, half) }
	mad := func(a, b, c *ir.Value) *ir.Value { return s.Binary(ir.OpAdd, s.Binary(ir.OpMul, a, b), c) }
	x0, x1, y0, y1 := low(x), high(x), low(y), high(y)
	first := mad(x1, y0, high(s.Binary(ir.OpMul, x0, y0)))
	return s.Binary(ir.OpAdd, mad(x1, y1, high(first)), high(mad(x0, y1, low(first))))
}

// shift moves whole limbs by each high bit of the amount in turn, then bits by the rest.
func (s *integers) shift(op ir.Op, x limbs, amount *ir.Value) limbs {
	size, fill := x[0].Type.Bits, s.fill(x, op == ir.OpAShr)
	toward, back, step := ir.OpLShr, ir.OpShl, 1
	if op == ir.OpShl {
		toward, back, step = ir.OpShl, ir.OpLShr, -1
	}
	at := func(i int) *ir.Value {
		if i < 0 || i >= len(x) {
			return fill
		}
		return x[i]
	}
	for by := 1; by < len(x); by *= 2 {
		wanted := s.Compare(ir.NE, s.BinaryInt(ir.OpAnd, amount, by*size), s.Zero(amount.Type))
		x = s.choose(wanted, listOf(len(x), func(i int) *ir.Value { return at(i + by*step) }), x)
	}
	amount = s.BinaryInt(ir.OpAnd, amount, size-1)
	if amount.IsZero() {
		return x
	}
	return listOf(len(x), func(i int) *ir.Value {
		if op == ir.OpAShr && (i == len(x)-1 || isSignOf(x[i+1], x[i])) {
			return either(x[i] == fill, fill, s.Binary(op, x[i], amount))
		}
		var spill *ir.Value
		if amount.Op == ir.OpConst {
			spill = s.BinaryInt(back, at(i+step), size-amount.Int())
		} else { // in two steps, as the amount may be 0
			spill = s.Binary(back, s.BinaryInt(back, at(i+step), 1), s.BinaryInt(ir.OpXor, amount, size-1))
		}
		return s.Binary(ir.OpOr, s.Binary(toward, x[i], amount), spill)
	})
}

func (s *integers) shiftBy(op ir.Op, x limbs, amount int) limbs {
	return s.shift(op, x, s.ConstInt(x[0].Type, amount))
}

func (s *integers) isZero(x limbs) *ir.Value {
	return s.Compare(ir.EQ, reduce(x, operator(s.Builder, ir.OpOr)), s.Zero(x[0].Type))
}

func (s *integers) compare(pred ir.Pred, left, right *ir.Value) *ir.Value {
	x, y := s.extended(left, pred.IsSigned()), s.extended(right, pred.IsSigned())
	if short(x, true) && short(y, true) { // extending the sign keeps both orders
		return s.Compare(pred, x[0], y[0])
	}
	return s.compareLimbs(pred, x, y)
}

// compareLimbs lets the highest limb that differs decide.
func (s *integers) compareLimbs(pred ir.Pred, x, y limbs) *ir.Value {
	unsigned := pred.Unsigned()
	result := s.Compare(unsigned, x[0], y[0])
	for i := 1; i < len(x); i++ {
		here := s.Compare(either(i == len(x)-1, pred, unsigned), x[i], y[i])
		result = s.Select(s.Compare(ir.EQ, x[i], y[i]), result, here)
	}
	return result
}

func (s *integers) divide(x, y limbs, signed, remainder bool) limbs {
	x, negative := s.shortMagnitude(x, signed)
	y, flips := s.shortMagnitude(y, signed)
	if !remainder {
		negative = s.Binary(ir.OpXor, negative, flips)
	}
	result, op := s.zeros(x), either(remainder, ir.OpURem, ir.OpUDiv)
	switch {
	case short(x, false):
		fits := s.isZero(y[1:])
		divisor := s.Select(fits, y[0], s.ConstInt(y[0].Type, 1))
		result[0] = s.Select(fits, s.Binary(op, x[0], divisor), either(remainder, x, result)[0])
	case x[0].Type == s.I32 && s.Offers(ir.Int64): // the capability costs less than a loop
		result = s.split(divider{s.Builder, s.I64}.divide(s.join(s.I64, x), s.join(s.I64, y), remainder))
	default:
		result = s.longDivision(x, y)[either(remainder, len(x), 0):][:len(x)]
	}
	return s.negateIf(negative, result)
}

// shortMagnitude is magnitude, which keeps it in sight that a number is short.
func (s *integers) shortMagnitude(x limbs, signed bool) (limbs, *ir.Value) {
	switch {
	case short(x, false):
		return x, s.Bool(false)
	case signed && short(x, true):
		first, negative := s.magnitude(x[:1], true)
		return append(first, s.zeros(x[1:])...), negative
	}
	return s.magnitude(x, signed)
}

// longDivision finds one bit in each round. Its result begins with the quotient and the remainder.
func (s *integers) longDivision(x, y limbs) limbs {
	n, zero := len(x), s.Zero(x[0].Type)
	start := slices.Concat(x, s.zeros(x), limbs{s.Int32(n * zero.Type.Bits)})
	bitsLeft := func(state limbs) *ir.Value { return s.Compare(ir.NE, state[2*n], s.Int32(0)) }
	return s.While(start, bitsLeft, func(state limbs) limbs {
		// The remainder is below the part of x read so far, so doubling it loses no bit.
		next := s.shiftBy(ir.OpShl, state[:2*n], 1)
		goes := s.compareLimbs(ir.UGE, next[n:], y)
		next[0] = s.Binary(ir.OpOr, next[0], s.Cast(ir.OpZExt, goes, zero.Type))
		copy(next[n:], s.choose(goes, s.addOrSubtract(ir.OpSub, next[n:], y), next[n:]))
		return append(next, s.BinaryInt(ir.OpSub, state[2*n], 1))
	})
}

func (s *integers) toFloat(x limbs, t *ir.Type, signed bool) *ir.Value {
	op := either(signed, ir.OpSIToFP, ir.OpUIToFP)
	switch {
	case signed && short(x, true):
		return s.Cast(op, x[0], t)
	case short(x, false):
		return s.Cast(ir.OpUIToFP, x[0], t)
	case x[0].Type == s.I32 && t == s.Double: // both halves are exact, so only the sum rounds
		high := s.Binary(ir.OpFMul, s.Cast(op, x[1], t), s.ConstFloat(t, 1<<32))
		return s.Binary(ir.OpFAdd, high, s.Cast(ir.OpUIToFP, x[0], t))
	}
	// Shift down into one limb, keeping two bits more than the float has and whether any set bit was lost.
	x, negative := s.magnitude(x, signed)
	limb, scale := x[0].Type, s.Select(negative, s.ConstFloat(t, -1), s.ConstFloat(t, 1))
	finest := limb.Bits / 8
	for step := 1 << (bits.Len(uint(len(x)*limb.Bits)) - 1); step >= finest; step /= 2 {
		if step+limb.Bits-finest >= len(x)*limb.Bits {
			continue
		}
		less := s.shiftBy(ir.OpLShr, x, step)
		exact := s.compareLimbs(ir.EQ, s.shiftBy(ir.OpShl, less, step), x)
		less[0] = s.Binary(ir.OpOr, less[0], s.Cast(ir.OpZExt, s.Not(exact), limb))
		small := s.isZero(s.shiftBy(ir.OpLShr, x, step+limb.Bits-finest))
		x = s.choose(small, x, less)
		scale = s.Select(small, scale, s.Binary(ir.OpFMul, scale, s.ConstFloat(t, math.Ldexp(1, step))))
	}
	return s.Binary(ir.OpFMul, s.Cast(ir.OpUIToFP, x[0], t), scale)
}

// fromFloat takes limbs off the top of a float, which is exact at each step.
func (s *integers) fromFloat(v *ir.Value, types []*ir.Type, signed bool) limbs {
	negative := s.Bool(false)
	if signed {
		negative = s.Compare(ir.OLT, v, s.Zero(v.Type))
		v = s.Select(negative, s.Op(ir.OpFNeg, v.Type, v), v)
	}
	x := mapped(types, s.Zero)
	for i := len(x) - 1; i > 0; i-- {
		unit := s.ConstFloat(v.Type, math.Ldexp(1, i*types[i].Bits))
		if !math.IsInf(unit.Float(), 0) {
			x[i] = s.Cast(ir.OpFPToUI, s.Binary(ir.OpFMul, v, s.ConstFloat(v.Type, 1/unit.Float())), types[i])
			v = s.Binary(ir.OpFSub, v, s.Binary(ir.OpFMul, s.Cast(ir.OpUIToFP, x[i], v.Type), unit))
		}
	}
	x[0] = s.Cast(ir.OpFPToUI, v, types[0])
	return s.negateIf(negative, x)
}
