package loops

import (
	"cmp"
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
	"ll2spv/passes/builtins"
)

// A counter works out the values of a loop that follow from constants and from the number of the iteration alone.
type counter struct {
	forest *flow.Forest
	loop   *flow.Loop
	module *ir.Module
	// known has those values, in order, and values what each is in the iteration at hand.
	known  []*ir.Value
	values map[*ir.Value]*ir.Value
}

func newCounter(forest *flow.Forest, l *flow.Loop) *counter {
	c := &counter{forest: forest, loop: l, module: l.Header.Func.Module}
	phis := slices.DeleteFunc(slices.Clone(l.Header.Phis()), func(phi *ir.Value) bool {
		return !isNumber(phi) || c.incoming(phi, false).Op != ir.OpConst
	})
	// A phi counts only if its next value does, which may depend on others.
	for count := -1; count != len(phis); {
		count = len(phis)
		c.collect(phis)
		phis = slices.DeleteFunc(phis, func(phi *ir.Value) bool { return !c.knows(c.incoming(phi, true)) })
	}
	return c
}

func isNumber(v *ir.Value) bool { return v.Type.Kind == ir.Int || v.Type.Kind == ir.Float }

func (c *counter) incoming(phi *ir.Value, fromLatch bool) *ir.Value {
	return phi.Args[slices.IndexFunc(phi.Targets, func(from *ir.Block) bool { return (from == c.loop.Latches[0]) == fromLatch })]
}

func (c *counter) collect(phis []*ir.Value) {
	c.known, c.values = slices.Clone(phis), map[*ir.Value]*ir.Value{}
	for _, phi := range phis {
		c.values[phi] = c.incoming(phi, false)
	}
	for _, b := range c.loop.Blocks {
		for _, v := range b.Values {
			isArithmetic := isNumber(v) &&
				(v.Op.IsBinary() || v.Op.IsCast() || v.Op == ir.OpICmp || v.Op == ir.OpFCmp || v.Op == ir.OpSelect)
			if isArithmetic && !slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return !c.knows(arg) }) {
				c.known, c.values[v] = append(c.known, v), v
			}
		}
	}
}

func (c *counter) knows(v *ir.Value) bool { return v.Op == ir.OpConst || c.values[v] != nil }

// freesArray tells whether v picks by the counter from a private array or a constant table.
func (c *counter) freesArray(v *ir.Value) bool {
	const maxDepth, maxBytes = 8, 1024
	if v.Op != ir.OpGEP || !slices.ContainsFunc(v.Args[1:], func(index *ir.Value) bool { return c.follows(index, maxDepth) }) {
		return false
	}
	base := v
	for i := 0; i < maxDepth && (base.Op == ir.OpGEP || base.Op == ir.OpAddrSpaceCast); i++ {
		base = base.Args[0]
	}
	g := base.Global()
	return (base.Op == ir.OpAlloca || g != nil && g.ReadOnly && g.Init != nil) && c.module.SizeOf(base.Elem) <= maxBytes
}

// follows tells whether an index is computed from this loop's counter, and else only from those of loops around it.
func (c *counter) follows(v *ir.Value, depth int) bool {
	switch {
	case v.IsConst() || depth == 0:
		return false
	case c.knows(v):
		return true
	case !v.Op.IsBinary() && !v.Op.IsCast():
		return false
	}
	isData := func(arg *ir.Value) bool { return arg.Op == ir.OpLoad || arg.Op == ir.OpCall || arg.Op == ir.OpParam }
	return !slices.ContainsFunc(v.Args, isData) &&
		slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return c.follows(arg, depth-1) })
}

// settles tells whether v is costly, and would not be if the counter were a constant.
func (c *counter) settles(v *ir.Value) bool {
	switch {
	case c.knows(v):
		return false
	case v.Op == ir.OpFDiv && v.Args[1].Op == ir.OpFMul: // as vulkan-builtins scales a divisor
		return c.counts(v.Args[1].Args[0])
	case v.Op == ir.OpFDiv || v.Op.IsDivision():
		return c.counts(v.Args[1])
	}
	return builtins.CanEvaluate(v) && c.counts(v.Args[0])
}

// boundsSearch tells whether the counter is compared in a loop that data may end.
func (c *counter) boundsSearch() bool {
	return slices.ContainsFunc(c.known, func(v *ir.Value) bool { return v.Op == ir.OpICmp }) &&
		slices.ContainsFunc(exits(c.forest, c.loop), func(b *ir.Block) bool {
			test := b.Terminator().Args[0]
			return !c.knows(test) && !slices.ContainsFunc(test.Args, c.counts)
		})
}

// openExits counts the ways out of the loop that the counter does not settle.
func (c *counter) openExits() int {
	return len(slices.DeleteFunc(exits(c.forest, c.loop), func(b *ir.Block) bool { return c.knows(b.Terminator().Args[0]) }))
}

// counts tells whether v is a number that the counter settles, and no constant.
func (c *counter) counts(v *ir.Value) bool { return c.values[v] != nil && !v.Type.IsBool() }

// trips returns how often the header runs at most, or 0 if that is unknown or above a limit.
func (c *counter) trips(limit int) int {
	tests := slices.DeleteFunc(exits(c.forest, c.loop), func(b *ir.Block) bool {
		end := b.Terminator()
		return end.Op != ir.OpBr || !c.mayDecide(end.Args[0]) || !c.forest.Dominates(b, c.loop.Latches[0])
	})
	if len(tests) == 0 {
		return 0
	}
	return c.tripsUntil(limit, func() bool { return slices.ContainsFunc(tests, c.leaves) })
}

// tripsUntil returns the first iteration that is the last by some rule, or 0 if there is none up to a limit.
func (c *counter) tripsUntil(limit int, isLast func() bool) int {
	for trip := 1; trip <= limit; trip++ {
		if computed := c.compute(); !computed {
			return 0
		}
		if isLast() {
			return trip
		}
		c.advance()
	}
	return 0
}

func (c *counter) valueOf(v *ir.Value) *ir.Value { return cmp.Or(c.values[v], v) }

// mayDecide tells whether a test is the counter's, or has a part that is, as in i < 8 && found.
func (c *counter) mayDecide(test *ir.Value) bool {
	return c.knows(test) || (test.Op == ir.OpSelect || test.Op.IsBinary()) &&
		slices.ContainsFunc(test.Args, func(part *ir.Value) bool { return c.values[part] != nil })
}

func (c *counter) leaves(b *ir.Block) bool {
	test := c.valueOf(b.Terminator().Args[0])
	if test.Op != ir.OpConst {
		test = c.fold(test)
	}
	return test != nil && !c.forest.Holds(c.loop, b.Succs()[1-test.Bits])
}

// fold returns the constant that an instruction gives in the iteration at hand, or nil.
func (c *counter) fold(v *ir.Value) *ir.Value {
	var args [3]*ir.Value
	model := ir.Value{Op: v.Op, Pred: v.Pred, Type: v.Type, Args: args[:len(v.Args)]}
	for i, arg := range v.Args {
		model.Args[i] = c.valueOf(arg)
	}
	result := c.module.Fold(&model)
	return either(result != nil && result.Op == ir.OpConst, result, nil)
}

// compute gives the values of an iteration, and tells whether all are defined.
func (c *counter) compute() bool {
	for _, v := range c.known {
		if v.Op == ir.OpPhi {
			continue
		}
		result := c.fold(v)
		if result == nil {
			return false
		}
		c.values[v] = result
	}
	return true
}

func (c *counter) advance() {
	var next []*ir.Value
	for _, phi := range c.known {
		if phi.Op == ir.OpPhi {
			next = append(next, c.valueOf(c.incoming(phi, true)))
		}
	}
	for i, value := range next {
		c.values[c.known[i]] = value
	}
}
