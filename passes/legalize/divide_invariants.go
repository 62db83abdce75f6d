package legalize

import (
	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// DivideByInvariants divides words in a loop by multiplying with a reciprocal, if that can be had before the loop.
// Drivers take three times as many instructions.
func DivideByInvariants(f *ir.Function) {
	if len(f.Blocks) == 1 || !f.Module.Offers(ir.AnyInstructions) || !f.Contains(dividesByVariable) {
		return
	}
	flow.Order(f)
	forest, b := flow.Loops(f), ir.NewBuilder(f)
	reciprocals := map[*ir.Value]*ir.Value{} // by division
	for v := range f.Instructions() {        // reciprocals go into dominators, which this walk has left
		if !dividesByVariable(v) {
			continue
		}
		if l := outermostWithout(forest, v.Block, v.Args[1]); l != nil {
			b.Pos = v.Pos
			b.AtEnd(forest.Parent(l.Header), func() { reciprocals[v] = divider{b, v.Type}.wordReciprocal(v) })
		}
	}
	f.Rewrite(func(b *ir.Builder, v *ir.Value) *ir.Value {
		if reciprocals[v] == nil {
			return v
		}
		d := divider{b, v.Type}
		return d.byMagnitudes(v, func(x, y *ir.Value, remainder bool) *ir.Value {
			return d.correct(x, y, d.highProduct(x, reciprocals[v]), 1, remainder)
		})
	})
}

func dividesByVariable(v *ir.Value) bool { return dividesWords(v) && !v.Args[1].IsConst() }

// outermostWithout returns the outermost loop around a block that does not compute a value, or nil.
func outermostWithout(forest *flow.Forest, b *ir.Block, v *ir.Value) (outermost *flow.Loop) {
	for l := forest.Of(b); l != nil && !forest.Computes(l, v); l = l.Parent {
		outermost = l
	}
	return outermost
}

// wordReciprocal is short of 2³² over a divisor's magnitude by at most 1, and so is the quotient that it gives. It may
// run where the division would not, so it takes any divisor.
func (d divider) wordReciprocal(division *ir.Value) *ir.Value {
	y, _ := d.magnitude(division, 1)
	y = d.CallPure(ir.GLSLPrefix+"UMax", d.t, d.Op(ir.OpFreeze, d.t, y), d.ConstInt(d.t, 1))
	return d.Binary(ir.OpUDiv, d.ConstInt(d.t, -1), y)
}
