package loops

import (
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// largestShortened bounds the instructions of a loop in which a counter's upper word still shows.
const largestShortened = 400

// A longCounter is a phi of 64 bits that rises until it passes a limit from outside its loop.
type longCounter struct {
	phi, step, next, test, limit *ir.Value
	// goesOn compares next to the limit, and the loop does so if the test gives outcome.
	goesOn  ir.Pred
	outcome bool
}

// ShortenCounters keeps an innermost loop twice if it counts in 64 bits and no range shows that 32 would do, as in
// for (size_t i = 0; i < n; i++). The copy that runs when all is below 2^31 counts in one word.
func ShortenCounters(f *ir.Function) {
	isLongPhi := func(v *ir.Value) bool { return v.Op == ir.OpPhi && v.Type == f.Module.I64 }
	if !f.Module.Offers(ir.FreeLoops) || !f.Contains(isLongPhi) {
		return
	}
	forest := prepare(f)
	if forest == nil {
		return
	}
	var c *copier // made for the first loop that needs it
	integers := flow.KnowIntegers(f, forest)
	for _, l := range forest.Loops {
		if l.HasInner || !canKeepTwice(forest, l, largestShortened, cannotBeCopied) {
			continue
		}
		if counter := longCounterOf(integers, l); counter != nil {
			if c == nil {
				c = newCopier(f, forest)
			}
			c.shorten(l, counter)
		}
	}
	if c != nil {
		c.finish()
	}
}

func longCounterOf(integers *flow.Integers, l *flow.Loop) *longCounter {
	forest := integers.Forest
	for _, b := range exits(forest, l) {
		end := b.Terminator()
		if end.Op != ir.OpBr || end.Args[0].Op != ir.OpICmp || !forest.Dominates(b, l.Latches[0]) {
			continue
		}
		test, outcome := end.Args[0], forest.Holds(l, end.Targets[0])
		x, y := integers.At(test.Args[0], b), integers.At(test.Args[1], b)
		if x.FitsUnsigned(32) && y.FitsUnsigned(32) || x.FitsSigned(32) && y.FitsSigned(32) {
			continue
		}
		for _, phi := range l.Header.Phis() {
			next, step := incoming(phi, l.Latches[0]), stepOf(forest, l, phi)
			side := slices.Index(test.Args, next)
			if phi.Type != b.Func.Module.I64 || step == nil || side < 0 || forest.Computes(l, test.Args[1-side]) {
				continue
			}
			goesOn := either(outcome, test.Pred, test.Pred.Opposite())
			goesOn = either(side == 0, goesOn, goesOn.Swapped()).Unsigned()
			if (goesOn == ir.ULT || goesOn == ir.ULE || goesOn == ir.NE && step.IsInt(1)) && integers.Of(step).Max > 0 {
				return &longCounter{phi, step, next, test, test.Args[1-side], goesOn, outcome}
			}
		}
	}
	return nil
}

func (c *copier) shorten(l *flow.Loop, n *longCounter) {
	entry := c.forest.Entry(l)
	start := incoming(n.phi, entry)
	c.reopen(entry)
	low := func(v *ir.Value) *ir.Value { return c.Cast(ir.OpTrunc, v, c.I32) }
	first, step, limit := low(start), low(n.step), low(n.limit)
	all := c.Binary(ir.OpOr, c.Binary(ir.OpOr, n.limit, n.step), start)
	isShort := c.Compare(ir.ULT, all, c.ConstInt(c.I64, 1<<31))
	if n.goesOn == ir.NE {
		isShort = c.Binary(ir.OpAnd, isShort, c.Compare(ir.ULT, first, limit))
	}
	short, long := c.branchToVersions(l, c.Op(ir.OpFreeze, c.I1, isShort)) // the loop may end before it looks
	c.version(l, long)

	c.Start(short)
	phi := short.Values[slices.Index(l.Header.Values, n.phi)]
	phi.Type, phi.Args[0] = c.I32, first
	next := c.Append(c.Make(ir.OpAdd, c.I32, phi, step))
	next.Flags = ir.NUW
	goesOn := either(n.goesOn == ir.NE, ir.ULT, n.goesOn)
	c.given[n.phi], c.given[n.next] = c.Cast(ir.OpZExt, phi, c.I64), c.Cast(ir.OpZExt, next, c.I64)
	c.given[n.test] = c.Compare(either(n.outcome, goesOn, goesOn.Opposite()), next, limit)
	c.version(l, short)
	for i := 1; i < len(phi.Args); i++ {
		phi.Args[i] = next
	}
	c.forget(l.Blocks)
}
