package loops

import (
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// A ramp is a phi of a loop's header that grows by a constant, plus a constant.
type ramp struct {
	phi        *ir.Value
	step, plus int
}

func (r ramp) stride() int { return max(r.step, -r.step) }

// rampOf returns the zero ramp for a value that is none.
func rampOf(l *flow.Loop, v *ir.Value) ramp {
	phi, plus := lessConstant(v)
	if phi.Op != ir.OpPhi || phi.Block != l.Header || phi.Type != l.Header.Func.Module.I32 {
		return ramp{}
	}
	previous, step := lessConstant(incoming(phi, l.Latches[0]))
	if previous != phi || step == 0 {
		return ramp{}
	}
	return ramp{phi, step, plus}
}

func lessConstant(v *ir.Value) (*ir.Value, int) {
	if v.Op == ir.OpAdd && v.Args[1].Op == ir.OpConst {
		return v.Args[0], v.Args[1].Int()
	}
	return v, 0
}

// A bound is the only test of a loop, which goes on while a ramp has not reached a limit from outside.
type bound struct {
	ramp
	pred  ir.Pred
	limit *ir.Value
}

// approaches has the comparisons that a ramp may come to fail, by whether it rises.
var approaches = map[bool][]ir.Pred{
	true:  {ir.NE, ir.SLT, ir.ULT, ir.SLE, ir.ULE},
	false: {ir.NE, ir.SGT, ir.UGT, ir.SGE, ir.UGE},
}

// boundOf returns that of a loop which is tested at its end, or nil.
func boundOf(forest *flow.Forest, l *flow.Loop) *bound {
	end := l.Latches[0].Terminator()
	if ways := exits(forest, l); len(ways) != 1 || ways[0] != end.Block || end.Op != ir.OpBr || end.Args[0].Op != ir.OpICmp {
		return nil
	}
	test := end.Args[0]
	pred := test.Pred
	if end.Targets[1] == l.Header {
		pred = pred.Opposite()
	}
	for i, limit := range test.Args {
		pred = pred.Swapped()
		r := rampOf(l, test.Args[1-i])
		if r.phi != nil && !forest.Computes(l, limit) && slices.Contains(approaches[r.step > 0], pred) {
			return &bound{r, pred, limit}
		}
	}
	return nil
}

// sureTrips builds, where the loop is entered, a number of iterations that it cannot end before. A ramp that wraps
// or steps over its limit only makes them more.
func (t *bound) sureTrips(b *ir.Builder) *ir.Value {
	first := b.BinaryInt(ir.OpAdd, incoming(t.phi, b.Block), t.plus)
	low, high := first, t.limit
	if t.step < 0 {
		low, high = high, low
	}
	room := b.Binary(ir.OpSub, high, low)
	if b.Compare(t.pred, b.Int32(0), b.Int32(0)).IsZero() { // the limit itself fails the test
		room = b.BinaryInt(ir.OpAdd, room, -1)
	}
	trips := b.BinaryInt(ir.OpAdd, b.BinaryInt(ir.OpUDiv, room, t.stride()), 2)
	return b.Select(b.Compare(t.pred, first, t.limit), trips, b.Int32(1))
}

// mayWrap tells whether the sure trips could be 2^32, and so seem none.
func (t *bound) mayWrap(entry *ir.Block) bool {
	start := incoming(t.phi, entry)
	return t.pred == ir.NE || t.step < 0 || !start.IsZero() || t.plus <= 0
}

// holdsAfter builds the test that ends some iterations, counted from the block that enters the loop.
func (t *bound) holdsAfter(b *ir.Builder, entry *ir.Block, iterations *ir.Value) *ir.Value {
	phi := b.Binary(ir.OpAdd, incoming(t.phi, entry), b.BinaryInt(ir.OpMul, iterations, t.step))
	return b.Compare(t.pred, b.BinaryInt(ir.OpAdd, phi, t.plus-t.step), t.limit)
}
