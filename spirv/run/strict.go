package run

import (
	"math"

	"ll2spv/spirv"
	"ll2spv/spirv/abi"
	"ll2spv/spirv/launch"
)

// A strict run holds a binary to the letter of SPIR-V, so that tests catch without a GPU what only some drivers
// exploit. What is undefined behaviour is a finding. An undefined value is in doubt, and is spoiled if it
// reaches global memory, where a test then sees the wrong number.

// spoiler is mixed into the doubtful bits of a store.
const spoiler = 0xa5a5a5a5a5a5a5a5

// spoiled returns a value to store in global memory.
func (d *decoder) spoiled(v register) register {
	result := d.fresh(1)[0]
	d.flows = append(d.flows, flow{v, d.decided})
	d.emit(op{code: opEach, each: func(it item) { it.set(result, it.get(v)^it.doubt(v)&spoiler) }})
	return result
}

// holdToSpecification adds to the instruction that was just decoded the conditions under which it is undefined.
func (x *instruction) holdToSpecification(result []register) []register {
	switch t := x.t; x.Op {
	case spirv.OpUDiv, spirv.OpUMod:
		x.forbid("divides by zero", func(_, b, _ uint64) bool { return b == 0 }, x.args(0)...)
	case spirv.OpSDiv, spirv.OpSRem, spirv.OpSMod:
		x.forbid("divides by zero, or overflows", func(a, b, _ uint64) bool {
			return b == 0 || b == t.mask() && a == t.mask()>>1+1
		}, x.args(0)...)
		if x.Op != spirv.OpSDiv && x.Reflection.Target != abi.OpenCL {
			return x.undefinedIf(result, func(a, b, _ uint64) bool { return t.signed(a|b) < 0 }, x.args(0)...)
		}
	case spirv.OpShiftLeftLogical, spirv.OpShiftRightLogical, spirv.OpShiftRightArithmetic:
		return x.undefinedIf(result, func(amount, _, _ uint64) bool { return amount >= uint64(t.bits) }, x.arg(1))
	case spirv.OpBitFieldUExtract, spirv.OpBitFieldSExtract:
		return x.undefinedIf(result, func(_, b, c uint64) bool { return b+c > uint64(t.bits) }, x.args(0)...)
	case spirv.OpVectorExtractDynamic, spirv.OpVectorInsertDynamic:
		lanes, index := uint64(x.arg(0).scalars), x.arg(len(x.Operands)-1)
		x.forbid("names a lane that the vector lacks", func(a, _, _ uint64) bool { return a >= lanes }, index)
	case spirv.OpConvertFToU, spirv.OpConvertFToS:
		x.forbidOverflow()
	}
	return result
}

func (x *instruction) forbidOverflow() {
	if _, saturates := x.layout.Decoration(x.Result, spirv.DecorationSaturatedConversion); saturates {
		return
	}
	v, low, high := x.arg(0), 0.0, math.Ldexp(1, x.t.bits)
	if x.Op == spirv.OpConvertFToS {
		low, high = -high/2, high/2
	}
	x.forbid("converts a float to an integer that cannot hold it", func(a, _, _ uint64) bool {
		whole := math.Trunc(v.float(a))
		return !(low <= whole && whole < high)
	}, v)
}

// outsideDomain has, by plain name, the arguments for which an instruction of GLSL.std.450 gives an undefined value.
var outsideDomain = table[func(x, y, z float64) bool]{
	{"log", isNotPositive}, {"log2", isNotPositive}, {"inversesqrt", isNotPositive},
	{"sqrt", func(x, _, _ float64) bool { return x < 0 }},
	{"pow", func(x, y, _ float64) bool { return x < 0 || x == 0 && y <= 0 }},
	{"fclamp", isEmptyRange}, {"nclamp", isEmptyRange},
}

func isNotPositive(x, _, _ float64) bool     { return x <= 0 }
func isEmptyRange(_, low, high float64) bool { return low > high }

func (x *instruction) holdToDomain(name string, result []register) []register {
	outside, t := outsideDomain.find(name), x.t
	if outside == nil {
		return result
	}
	return x.undefinedIf(result, func(a, b, c uint64) bool { return outside(t.float(a), t.float(b), t.float(c)) },
		x.args(0)...)
}

type condition func(a, b, c uint64) bool

func (x *instruction) test(holds condition, operands []*value) *value {
	return &value{registers: x.apply(func(a, b, c uint64) uint64 { return truth(holds(a, b, c)) }, operands...)}
}

func (x *instruction) undefinedIf(result []register, holds condition, operands ...*value) []register {
	return x.lanewise(op{code: opSelect}, x.test(holds, operands), &value{x.t, x.undefinedOf(x.t)}, &value{x.t, result})
}

func (x *instruction) forbid(deed string, holds condition, operands ...*value) {
	isDone := x.fold(op{code: opOr}, &value{scalarType(1, false), x.test(holds, operands).registers})[0]
	x.emit(op{code: opEach, each: func(it item) {
		if it.get(isDone) != 0 && it.isNew(launch.Undefined) {
			it.report(launch.Undefined, "%s", deed)
		}
	}})
}
