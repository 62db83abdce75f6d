package flow

import (
	"ll2spv/core/ir"
)

// Integers has what is known of the integers of a function. It begins by assuming the best of each loop, and
// weakens that until it holds. What a branch has tested counts in the blocks that it guards.
type Integers struct {
	*Forest
	module *ir.Module
	known  []Known // by ID
	// guards has, by ID, the index plus one in tests of the last test of a value.
	guards []int32
	tests  []test
	// dead marks, by ID, the blocks that no run reaches.
	dead []bool
}

// A test says that on an edge, some value compares to another as a predicate says.
type test struct {
	from, to *ir.Block
	pred     ir.Pred
	other    *ir.Value
	// count is the number of the value's tests so far, and previous is like an entry of guards.
	count, previous int32
}

// maxSweeps and maxTests keep the analysis linear.
const maxSweeps, maxTests = 6, 8

// IsInteger tells whether [Known] can describe a type.
func IsInteger(t *ir.Type) bool {
	return t.Scalar().Kind == ir.Int && t.Scalar().Bits <= 64 && !t.Scalable
}

// KnowIntegers analyses a function, given its loops.
func KnowIntegers(f *ir.Function, loops *Forest) *Integers {
	n := &Integers{
		Forest: loops, module: f.Module, known: ir.ByValue[Known](f), guards: ir.ByValue[int32](f),
		tests: ir.Scratch[test](f.Module, 2*f.NumBlocks())[:0], dead: ir.ByBlock[bool](f),
	}
	var cyclic []*ir.Value
	for _, b := range n.Order {
		if end := b.Terminator(); end.Op == ir.OpBr && len(end.Args) == 1 && end.Targets[0] != end.Targets[1] {
			n.noteTests(end.Args[0], b, end.Targets[0], true, 0)
			n.noteTests(end.Args[0], b, end.Targets[1], false, 0)
		}
		for _, phi := range b.Phis() {
			if n.closesCycle(b) && IsInteger(phi.Type) {
				cyclic = append(cyclic, phi)
			}
		}
	}
	n.settle(cyclic)
	return n
}

func (n *Integers) closesCycle(b *ir.Block) bool { return n.Heads(b) != nil || n.Reentered(b) }

func (n *Integers) noteTests(cond *ir.Value, from, to *ir.Block, outcome bool, depth int) {
	note := func(v *ir.Value, pred ir.Pred, other *ir.Value) {
		if v.IsConst() || !IsInteger(v.Type) {
			return
		}
		t := test{from, to, pred, other, 1, n.guards[v.ID]}
		if t.previous > 0 {
			t.count += n.tests[t.previous-1].count
		}
		if t.count <= maxTests {
			n.tests, n.guards[v.ID] = append(n.tests, t), int32(len(n.tests)+1)
		}
	}
	note(cond, ir.EQ, n.module.Bool(outcome))
	switch {
	case cond.IsConst() || depth > 2:
	case cond.Op == ir.OpICmp:
		pred := either(outcome, cond.Pred, cond.Pred.Opposite())
		note(cond.Args[0], pred, cond.Args[1])
		note(cond.Args[1], pred.Swapped(), cond.Args[0])
	case cond.Op == either(outcome, ir.OpAnd, ir.OpOr),
		cond.Op == ir.OpSelect && outcome && cond.Args[2].IsZero():
		n.noteTests(cond.Args[0], from, to, outcome, depth+1)
		n.noteTests(cond.Args[1], from, to, outcome, depth+1)
	}
}

// settle sweeps until the phis that close cycles cover what comes round to them. One more sweep then wins back
// the bounds that widening gave up, as far as the loops' tests imply them.
func (n *Integers) settle(cyclic []*ir.Value) {
	n.sweep()
	for round, grew := 1, len(cyclic) > 0; grew; round++ {
		grew = false
		for _, phi := range cyclic {
			old := n.known[phi.ID]
			next := old.widen(n.merge(phi, true))
			if round >= maxSweeps {
				next = Unknown(old.Width)
			}
			n.known[phi.ID], grew = next, grew || next != old
		}
		if grew {
			n.sweep()
		}
	}
	narrowed := false
	for _, phi := range cyclic {
		next := n.merge(phi, true)
		n.known[phi.ID], narrowed = next, narrowed || next != n.known[phi.ID]
	}
	if narrowed {
		n.sweep()
	}
}

func (n *Integers) sweep() {
	for i, b := range n.Order {
		n.dead[b.ID] = i > 0 && !n.Reentered(b) && !n.isEntered(b)
		for _, v := range b.Values {
			switch {
			case !IsInteger(v.Type):
			case v.Op != ir.OpPhi:
				n.known[v.ID] = n.evaluate(v)
			case !n.closesCycle(b) || n.known[v.ID].Width == 0:
				n.known[v.ID] = n.merge(v, false)
			}
		}
	}
}

func (n *Integers) isEntered(b *ir.Block) bool {
	for _, from := range n.Preds[b.ID] {
		if n.Precedes(from, b) && n.isTaken(from, b) {
			return true
		}
	}
	return false
}

// isTaken tells whether some run may take an edge.
func (n *Integers) isTaken(from, to *ir.Block) bool {
	end := from.Terminator()
	if n.dead[from.ID] || end.Op != ir.OpBr || len(end.Args) == 0 {
		return !n.dead[from.ID]
	}
	cond := n.At(end.Args[0], from)
	return !cond.IsConstant() || end.Targets[1-cond.Ones] == to
}

// merge joins the entries of a phi. In a block that seems dead all count, so that the code after a loop is
// worked on before the loop is seen to end.
func (n *Integers) merge(phi *ir.Value, withBackEdges bool) (k Known) {
	for i, from := range phi.Targets {
		if (withBackEdges || n.Precedes(from, phi.Block)) && (n.dead[phi.Block.ID] || n.isTaken(from, phi.Block)) {
			k = k.join(n.guarded(phi.Args[i], from, phi.Block))
		}
	}
	if k.Width == 0 {
		return Unknown(phi.Type.Scalar().Bits)
	}
	return k
}

// Of returns what is known of an integer wherever it is used.
func (n *Integers) Of(v *ir.Value) Known {
	switch {
	case v.IsConst():
		return ofConstant(v)
	case int(v.ID) < len(n.known) && n.known[v.ID].Width != 0:
		return n.known[v.ID]
	}
	return Unknown(v.Type.Scalar().Bits)
}

func ofConstant(c *ir.Value) (k Known) {
	if c.Op == ir.OpConst || c.Op == ir.OpZero {
		return exactly(c.Bits, c.Type.Scalar().Bits)
	} else if c.Op != ir.OpAggregate {
		return Unknown(c.Type.Scalar().Bits)
	}
	for _, lane := range c.Args {
		k = k.join(ofConstant(lane))
	}
	return k
}

// At returns what is known of an integer in a block.
func (n *Integers) At(v *ir.Value, b *ir.Block) Known { return n.guarded(v, b, nil) }

// guarded also counts the test on the edge from b to next.
func (n *Integers) guarded(v *ir.Value, b, next *ir.Block) Known {
	k := n.Of(v)
	if v.IsConst() || int(v.ID) >= len(n.guards) {
		return k
	}
	for i := n.guards[v.ID]; i > 0; i = n.tests[i-1].previous {
		t := &n.tests[i-1]
		if t.from == b && t.to == next || len(n.Preds[t.to.ID]) == 1 && n.Dominates(t.to, b) {
			k = k.given(t.pred, n.Of(t.other))
		}
	}
	return k
}

func (n *Integers) evaluate(v *ir.Value) Known {
	width := v.Type.Scalar().Bits
	arg := func(i int) Known { return n.At(v.Args[i], v.Block) }
	switch op := v.Op; {
	case v.Meta(ir.DecorationsMeta) != nil:
	case ir.OpAdd <= op && op <= ir.OpXor:
		return compute(op, arg(0), arg(1), v.Flags&ir.NSW != 0)
	case op == ir.OpCall:
		return n.evaluateCall(v, width)
	case op == ir.OpSelect && arg(0).IsConstant():
		return arg(2 - int(arg(0).Ones))
	case op == ir.OpSelect:
		return arg(1).join(arg(2))
	case len(v.Args) == 0 || !IsInteger(v.Args[0].Type):
	case op == ir.OpICmp:
		return compare(v.Pred, arg(0), arg(1))
	case op == ir.OpTrunc, op == ir.OpZExt, op == ir.OpSExt:
		return resize(op, arg(0), width)
	case op == ir.OpExtractElement:
		return ofLane(v, arg(0))
	case op == ir.OpInsertElement && v.Args[0].Op == ir.OpPoison:
		return arg(1)
	case op == ir.OpShuffleVector && v.Args[1].Op == ir.OpPoison:
		return arg(0)
	case op == ir.OpInsertElement, op == ir.OpShuffleVector:
		return arg(0).join(arg(1))
	}
	return Unknown(width)
}

// ofLane bounds a local id by the size that its kernel requires.
func ofLane(extract *ir.Value, lanes Known) Known {
	size, lane := extract.Block.Func.Meta(ir.RequiredSizeMeta), extract.Args[1]
	if size != nil && lane.Op == ir.OpConst && extract.Args[0].Intrinsic(ir.BuiltInPrefix) == "LocalInvocationId" {
		return between(0, int64(max(size.Item(lane.Int()).AsInt(), 1)-1), lanes.Width)
	}
	return lanes
}

// maxGroupSize is far above that of any device.
const maxGroupSize = 1 << 16

func (n *Integers) evaluateCall(v *ir.Value, width int) Known {
	switch v.Intrinsic(ir.BuiltInPrefix) {
	case "LocalInvocationId", "LocalInvocationIndex", "SubgroupId", "SubgroupLocalInvocationId":
		return between(0, maxGroupSize-1, width)
	case "WorkgroupSize", "SubgroupSize", "NumSubgroups":
		return between(1, maxGroupSize, width)
	}
	if v.Intrinsic(ir.CorePrefix) == "BitCount" {
		return between(0, 64, width)
	}
	name, args := v.Intrinsic(ir.GLSLPrefix), v.CallArgs()
	if name == "FindUMsb" || name == "FindILsb" {
		return between(-1, 31, width)
	}
	if name == "SAbs" && len(args) == 1 && args[0].Type == v.Type {
		if x := n.At(args[0], v.Block); x.FitsSigned(width - 1) {
			return between(0, max(x.Max, -x.Min), width)
		}
	}
	if len(args) < 2 || args[0].Type != v.Type || args[1].Type != v.Type {
		return Unknown(width)
	}
	x, y := n.At(args[0], v.Block), n.At(args[1], v.Block)
	switch {
	case name == "SMin":
		return x.join(y).given(ir.SLE, x).given(ir.SLE, y)
	case name == "SMax":
		return x.join(y).given(ir.SGE, x).given(ir.SGE, y)
	case name == "UMin":
		return x.join(y).given(ir.ULE, x).given(ir.ULE, y)
	case name == "UMax":
		return x.join(y)
	case (name == "SClamp" || name == "UClamp" && y.IsNatural()) && len(args) == 3 && args[2].Type == v.Type:
		high := n.At(args[2], v.Block)
		return Unknown(width).given(either(name == "SClamp", ir.SLE, ir.ULE), high).
			given(either(name == "SClamp", ir.SGE, ir.UGE), y)
	}
	return Unknown(width)
}
