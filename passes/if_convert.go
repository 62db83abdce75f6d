package passes

import (
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// maxSpeculated is the most that the instructions of an arm may cost for it to run whatever the condition is.
const maxSpeculated = 4

// ifConvert runs the short arms of branches always, and lets selects choose. Each round takes one level of nesting.
func ifConvert(f *ir.Function) {
	flow.Order(f)
	for round, changed := 0, !slices.ContainsFunc(f.Blocks, (*ir.Block).IsFixed); changed && round < maxRounds/2; round++ {
		c := converter{ir.NewBuilder(f), flow.Preds(f), ir.ByBlock[bool](f)}
		changed = false
		for _, b := range slices.Backward(f.Blocks) {
			changed = c.convert(b) || changed
		}
		if changed {
			f.Blocks = slices.DeleteFunc(f.Blocks, func(b *ir.Block) bool { return c.gone[b.ID] })
			simplifyCFG(f)
		}
	}
}

type converter struct {
	*ir.Builder
	preds [][]*ir.Block
	gone  []bool // by ID
}

func (c *converter) convert(b *ir.Block) bool {
	branch := b.Terminator()
	if branch.Op != ir.OpBr || len(branch.Targets) != 2 || branch.Targets[0] == branch.Targets[1] {
		return false
	}
	c.Pos = branch.Pos
	then, otherwise := branch.Targets[0], branch.Targets[1]
	if c.isShort(then, b) && c.isShort(otherwise, b) && isJump(then.Terminator()) && isJump(otherwise.Terminator()) &&
		then.Succs()[0] == otherwise.Succs()[0] && canChoose(then.Succs()[0]) {
		// One arm goes first, which leaves the shape that absorb knows.
		join := then.Succs()[0]
		c.lift(otherwise, b)
		branch.Targets[1] = join
		for _, phi := range join.Phis() {
			phi.Targets[slices.Index(phi.Targets, otherwise)] = b
		}
	}
	for side, arm := range branch.Targets {
		if join := branch.Targets[1-side]; c.isShort(arm, b) && slices.Contains(arm.Succs(), join) && canChoose(join) {
			c.absorb(b, side)
			return true
		}
	}
	return false
}

// isShort tells whether a block that only its parent leads to can be run by that.
func (c *converter) isShort(arm, parent *ir.Block) bool {
	end := arm.Terminator()
	if len(c.preds[arm.ID]) != 1 || end.Op != ir.OpBr || end.Meta("llvm.loop") != nil || slices.Contains(end.Targets, parent) ||
		len(end.Targets) == 2 && end.Targets[0] == end.Targets[1] {
		return false
	}
	cost := 0
	for _, v := range arm.Values[:len(arm.Values)-1] {
		cost += speculationCost(v)
	}
	return cost <= maxSpeculated
}

func speculationCost(v *ir.Value) int {
	switch name := v.Intrinsic(ir.GLSLPrefix); {
	case v.Effects() != 0, v.Op == ir.OpPhi, v.Op == ir.OpAlloca, v.Type.Kind == ir.Target, isToInteger(v),
		v.Op == ir.OpCall && name == "" && v.Intrinsic(ir.BuiltInPrefix) == "":
		return maxSpeculated + 1
	case v.Op == ir.OpFDiv, v.Op.IsDivision():
		return maxSpeculated
	case v.Op == ir.OpBitCast, v.Op == ir.OpTrunc, v.Op == ir.OpExtractElement && !picksLane(v):
		return 0
	}
	return (v.Type.Lanes() + 1) / 2
}

// canChoose tells whether a join has few enough phis and edges, none of which brings a handle or a pointer.
func canChoose(join *ir.Block) bool {
	const most = 16
	phis := join.Phis()
	return len(phis) <= most && !slices.ContainsFunc(phis, func(phi *ir.Value) bool {
		return len(phi.Args) > most || phi.Type.Kind == ir.Target || phi.Type.IsAggregate()
	})
}

// lift moves an arm's instructions to the end of its parent.
func (c *converter) lift(arm, parent *ir.Block) {
	c.gone[arm.ID] = true
	c.AtEnd(parent, func() {
		for _, v := range arm.Values[:len(arm.Values)-1] {
			c.Append(v)
		}
	})
}

// absorb takes in the arm on one side of a branch. It leads on to the other side, and perhaps elsewhere too.
func (c *converter) absorb(b *ir.Block, side int) {
	branch := b.Terminator()
	cond, arm, join, end := branch.Args[0], branch.Targets[side], branch.Targets[1-side], branch.Targets[side].Terminator()
	choose := func(ifArm, ifNot *ir.Value) *ir.Value {
		if side == 1 {
			ifArm, ifNot = ifNot, ifArm
		}
		return c.Select(cond, ifArm, ifNot)
	}
	c.lift(arm, b)
	c.AtEnd(b, func() {
		for _, phi := range join.Phis() {
			direct := slices.Index(phi.Targets, b)
			phi.Args[direct] = choose(phi.Args[slices.Index(phi.Targets, arm)], phi.Args[direct])
			phi.FilterIncoming(func(from *ir.Block) bool { return from != arm })
		}
		branch.Args, branch.Targets = nil, end.Targets
		if !isJump(end) {
			branch.Args = []*ir.Value{choose(end.Args[0], c.Bool(end.Targets[0] == join))}
		}
	})
	for _, succ := range end.Targets {
		for _, phi := range succ.Phis() {
			if i := slices.Index(phi.Targets, arm); i >= 0 {
				phi.Targets[i] = b
			}
		}
	}
}
