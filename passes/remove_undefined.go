package passes

import (
	"math"
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// removeUndefined guards what LLVM allows and SPIR-V does not. To LLVM, a lane index or a conversion that is out
// of range only gives poison, which does no harm unless it is used, and freeze makes poison a number. To SPIR-V
// the first two are undefined behaviour, and there is no freeze. An undefined bit also spoils its whole number.
func removeUndefined(f *ir.Function) {
	if !f.Contains(mayBeUndefined) {
		return
	}
	flow.Order(f)
	loops := flow.Loops(f)
	integers, origins := flow.KnowIntegers(f, loops), flow.FindOrigins(f)
	frozen, used := findFrozen(f, origins), findSurelyUsed(f, loops)
	f.Rewrite(func(b *ir.Builder, v *ir.Value) *ir.Value {
		last := len(v.Args) - 1
		switch {
		case picksLane(v):
			v.Args[last] = below(b, v.Args[last], v.Args[0].Type.Len, integers)
		case ir.OpShl <= v.Op && v.Op <= ir.OpAShr && frozen[v.ID]:
			v.Args[1] = below(b, v.Args[1], v.Type.Scalar().Bits, integers)
		case isToInteger(v) && (frozen[v.ID] || !used[v.ID]):
			v.Args[0] = convertible(b, v)
		case v.Op == ir.OpLoad && frozen[v.ID], v.Op == ir.OpStore && setsBits(b.Module, v, v.Args[0], 2):
			defineVariables(origins.Of(v.Address()))
		}
		return v
	})
}

func mayBeUndefined(v *ir.Value) bool {
	return v.Op == ir.OpFreeze || picksLane(v) || isToInteger(v) ||
		v.Op == ir.OpStore && setsBits(v.Block.Func.Module, v, v.Args[0], 2)
}

func picksLane(v *ir.Value) bool {
	return (v.Op == ir.OpExtractElement || v.Op == ir.OpInsertElement) && v.Args[len(v.Args)-1].Op != ir.OpConst
}

func isToInteger(v *ir.Value) bool {
	return (v.Op == ir.OpFPToSI || v.Op == ir.OpFPToUI) && v.Meta(ir.DecorationsMeta) == nil
}

// setsBits tells whether a store puts back a private word that was loaded and masked, as for a bit-field.
func setsBits(m *ir.Module, store, v *ir.Value, depth int) bool {
	space := store.Address().Type.Space
	if v.Op != ir.OpAnd && v.Op != ir.OpOr || depth == 0 || space != ir.PrivateSpace && space != ir.GenericSpace {
		return false
	}
	return slices.ContainsFunc(v.Args, func(arg *ir.Value) bool {
		return arg.Op == ir.OpLoad && flow.SpanOf(m, arg) == flow.SpanOf(m, store) || setsBits(m, store, arg, depth-1)
	})
}

func defineVariables(origin flow.Origin) {
	for _, object := range origin.Objects {
		if object.Op == ir.OpAlloca {
			object.SetMeta(ir.DefinedMeta, ir.Tuple())
		}
	}
}

// below returns an integer if it is under a limit, and else one that is.
func below(b *ir.Builder, x *ir.Value, limit int, integers *flow.Integers) *ir.Value {
	if flow.IsInteger(x.Type) {
		if _, high := integers.At(x, b.Block).Unsigned(); high < uint64(limit) {
			return x
		}
	}
	if limit&(limit-1) == 0 {
		return b.BinaryInt(ir.OpAnd, x, limit-1)
	}
	return b.Select(b.Compare(ir.ULT, x, b.ConstInt(x.Type, limit)), x, b.Zero(x.Type))
}

// convertible returns the operand of a conversion if the result can hold it, and else zero.
func convertible(b *ir.Builder, conversion *ir.Value) *ir.Value {
	x, high := conversion.Args[0], math.Ldexp(1, conversion.Type.Scalar().Bits)
	above, low := ir.OGT, -1.0
	if conversion.Op == ir.OpFPToSI {
		// Where the number just below the range is no float, it rounds to the start of the range.
		high /= 2
		low = b.ConstFloat(x.Type.Scalar(), -high-1).Float()
		if low == -high {
			above = ir.OGE
		}
	}
	if least, most := clampedTo(b.Module, x); most < high && (least > low || least == low && above == ir.OGE) {
		return x
	}
	fits := b.Binary(ir.OpAnd, b.Compare(above, x, b.ConstFloat(x.Type, low)), b.Compare(ir.OLT, x, b.ConstFloat(x.Type, high)))
	return b.Select(fits, x, b.Zero(x.Type))
}

// clampedTo returns whole numbers that a float is sure to lie between, even if it was NaN, or else infinities.
func clampedTo(m *ir.Module, x *ir.Value) (least, most float64) {
	if slices.Contains([]string{"Floor", "Ceil", "RoundEven", "Trunc"}, x.Intrinsic(ir.GLSLPrefix)) && len(x.CallArgs()) == 1 {
		x = x.Arg(0)
	}
	if x.Intrinsic(ir.GLSLPrefix) == "NClamp" && len(x.CallArgs()) == 3 {
		low, hasLow := splatFloat(m, x.Arg(1))
		high, hasHigh := splatFloat(m, x.Arg(2))
		if hasLow && hasHigh && low <= high {
			return math.Floor(low), math.Ceil(high)
		}
	}
	return math.Inf(-1), math.Inf(1)
}

// findFrozen marks, by ID, what the operand of a freeze is computed from, also through private variables.
// It puts zero for the undefined constants among that.
func findFrozen(f *ir.Function, origins *flow.Origins) []bool {
	frozen, stores := ir.ByValue[bool](f), map[*ir.Value][]*ir.Value{}
	var stack []*ir.Value
	for v := range f.Instructions() {
		switch v.Op {
		case ir.OpFreeze:
			stack = append(stack, v)
		case ir.OpStore:
			for _, object := range origins.Of(v.Address()).Objects {
				stores[object] = append(stores[object], v)
			}
		}
	}
	for len(stack) > 0 {
		v := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if v.Block == nil || frozen[v.ID] {
			continue
		}
		frozen[v.ID] = true
		switch v.Op {
		case ir.OpAlloca:
			stack = append(stack, stores[v]...)
		case ir.OpLoad:
			stack = append(stack, origins.Of(v.Address()).Objects...)
		case ir.OpStore:
			stack = append(stack, v.Args[0])
		default:
			for i, arg := range v.Args {
				if arg.IsUndef() && arg.Type.Scalar().Bits > 0 {
					v.Args[i] = f.Module.Zero(arg.Type)
				}
			}
			stack = append(stack, v.Args...)
		}
	}
	return frozen
}

// findSurelyUsed marks, by ID, the values whose poison would always go on to be stored or to decide something.
func findSurelyUsed(f *ir.Function, loops *flow.Forest) []bool {
	used, after := ir.ByValue[bool](f), flow.PostDominators(f)
	for _, b := range slices.Backward(loops.Order) {
		for _, v := range slices.Backward(b.Values) {
			if !used[v.ID] && !v.HasEffects() && v.Op != ir.OpLoad {
				continue
			}
			for i, arg := range v.Args {
				at := passesPoisonIn(v, i)
				if arg.Block != nil && at != nil &&
					(at == arg.Block || after.Dominates(at, arg.Block) && loops.Holds(loops.Of(arg.Block), at)) {
					used[arg.ID] = true
				}
			}
		}
	}
	return used
}

// passesPoisonIn returns the block after which v has all the poison of its operand i, or nil if it may drop some.
func passesPoisonIn(v *ir.Value, i int) *ir.Block {
	switch v.Op {
	case ir.OpPhi:
		if from := v.Targets[i]; len(from.Succs()) == 1 {
			return from
		}
		return nil
	case ir.OpSelect:
		if i > 0 {
			return nil
		}
	case ir.OpFreeze, ir.OpExtractElement, ir.OpExtractValue, ir.OpShuffleVector:
		return nil
	}
	return v.Block
}
