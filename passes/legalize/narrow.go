package legalize

import (
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// Narrow brings the integers of a shader to 32 bits, which is what GPUs compute in.
//
// Those of 8 and 16 bits keep their types only in memory: NVIDIA's driver miscompiles arithmetic on them. One of
// 64 bits becomes one word if that gives the same result. The others become two, which spares the device a
// capability, unless there is so much to compute that the device's own instructions pay.
func Narrow(m *ir.Module) {
	if uses(m, func(bits int) bool { return bits == 8 || bits == 16 }) {
		keepWidths(m, 1, 32, 64)
	}
	if !uses(m, func(bits int) bool { return bits == 64 }) {
		return
	}
	cost := 0
	for _, f := range m.Definitions() {
		flow.Order(f)
		cost = max(cost, shrink(f))
		m.Recycle()
	}
	if cost > affordable {
		for _, f := range m.Definitions() {
			expandDivisions(f)
			splitRotations(f)
		}
	}
	if cost > 0 && (cost <= affordable || !m.Offers(ir.Int64)) {
		keepWidths(m, 1, 32)
	}
}

func uses(m *ir.Module, isWidth func(bits int) bool) bool {
	has := func(v *ir.Value) bool { return v.Type.Scalar().Kind == ir.Int && isWidth(v.Type.Scalar().Bits) }
	return slices.ContainsFunc(m.Functions, func(f *ir.Function) bool {
		return f.Contains(func(v *ir.Value) bool { return has(v) || slices.ContainsFunc(v.Args, has) })
	})
}

func keepWidths(m *ir.Module, widths ...int) {
	lanes, scalars := &vectors{lengths: vulkanLanes, widths: widths}, &integers{widths: widths}
	lanes.run(m, lanes)
	scalars.run(m, scalars)
}

// The costs of computing in two words, in rough numbers of further instructions.
const (
	carrying, multiplying, prohibitive = 1, 4, 1000
	perLoop, affordable                = 4, 24
)

// splitCost returns what it would add to an instruction on 64 bits to do it in two words.
func splitCost(v *ir.Value, integers *flow.Integers) int {
	isShort := func(i int) bool { return isWide(v.Args[i]) && fits(integers.At(v.Args[i], v.Block)) }
	runsOnce := integers.Forest.Of(v.Block) == nil // so that a few more instructions do not show
	switch v.Op {
	case ir.OpAdd, ir.OpSub: // whose carry a driver makes by comparing and choosing
		return either(runsOnce, carrying, 2*carrying)
	case ir.OpICmp:
		return carrying
	case ir.OpMul:
		return either(isShort(0) && isShort(1) || runsOnce && (isShort(0) || isShort(1)), carrying, multiplying)
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		return either(v.Args[1].IsConst(), 0, multiplying)
	case ir.OpUDiv, ir.OpURem, ir.OpSDiv, ir.OpSRem:
		return either(isShort(0) && (isShort(1) || integers.Of(v.Args[0]).IsNatural()), carrying, prohibitive)
	case ir.OpUIToFP, ir.OpSIToFP, ir.OpFPToUI, ir.OpFPToSI:
		return affordable / 2
	case ir.OpCall, ir.OpLoad, ir.OpStore, ir.OpRet, ir.OpGEP, ir.OpPtrToInt, ir.OpPtrToAddr, ir.OpIntToPtr,
		ir.OpCmpXchg, ir.OpAtomicRMW:
		return prohibitive
	}
	return 0
}
