// Package loops has the passes that make loops faster.
//
// It is no part of the Go API, and may change in any release.
package loops

import (
	"math/bits"
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// prepare returns a function's loops, or nil if it has none or its blocks must stay as they are. Each is then
// entered from a block that only leads there, and has one latch, which is in no inner loop.
func prepare(f *ir.Function) *flow.Forest {
	if len(f.Blocks) == 1 || slices.ContainsFunc(f.Blocks, (*ir.Block).IsFixed) {
		return nil
	}
	flow.Order(f)
	if !slices.Contains(flow.BackwardTargets(f), true) {
		return nil
	}
	forest, blocks := flow.Loops(f), len(f.Blocks)
	for _, l := range forest.Loops {
		if entry := forest.Entry(l); entry == nil || len(entry.Succs()) > 1 {
			gatherEdges(l.Header, "preheader", forest, func(from *ir.Block) bool { return !forest.Holds(l, from) })
		}
		if len(l.Latches) > 1 || forest.Of(l.Latches[0]) != l {
			gatherEdges(l.Header, "latch", forest, func(from *ir.Block) bool { return forest.Holds(l, from) })
		}
	}
	switch {
	case len(forest.Loops) == 0:
		return nil
	case len(f.Blocks) > blocks:
		flow.Order(f)
		return flow.Loops(f)
	}
	return forest
}

// gatherEdges leads some of the edges into a header through a new block, which it returns.
func gatherEdges(header *ir.Block, name string, forest *flow.Forest, takes func(from *ir.Block) bool) *ir.Block {
	b := ir.NewBuilder(header.Func)
	b.Pos = header.Terminator().Pos
	b.Start(header.Func.NewBlock(name))
	for _, phi := range header.Phis() {
		joined := b.Make(ir.OpPhi, phi.Type)
		joined.Name = phi.Name
		for i, from := range phi.Targets {
			if takes(from) {
				joined.AddIncoming(phi.Args[i], from)
			}
		}
		phi.FilterIncoming(func(from *ir.Block) bool { return !takes(from) })
		phi.AddIncoming(b.Build(joined), b.Block)
	}
	b.Jump(header)
	for _, from := range forest.Preds[header.ID] {
		if !takes(from) {
			continue
		}
		if forest.Of(from) == forest.Of(header) {
			moveHints(from.Terminator(), b.Block.Terminator())
		}
		for i, succ := range from.Succs() {
			if succ == header {
				from.Succs()[i] = b.Block
			}
		}
	}
	return b.Block
}

// hintsMeta is on the branch that closes a loop.
const hintsMeta = "llvm.loop"

func moveHints(from, to *ir.Value) {
	if hints := from.Meta(hintsMeta); hints != nil {
		from.SetMeta(hintsMeta, nil)
		to.SetMeta(hintsMeta, hints)
	}
}

// exits returns the blocks of a loop that may leave it.
func exits(forest *flow.Forest, l *flow.Loop) (found []*ir.Block) {
	for _, b := range l.Blocks {
		if slices.ContainsFunc(b.Succs(), func(succ *ir.Block) bool { return !forest.Holds(l, succ) }) {
			found = append(found, b)
		}
	}
	return found
}

func isAccess(v *ir.Value) bool { return v.Op == ir.OpLoad || v.Op == ir.OpStore }

func touchesMemory(v *ir.Value) bool { return isAccess(v) || v.Op == ir.OpCall && v.Effects() != 0 }

func log2(power int) int { return bits.TrailingZeros(uint(power)) }

func either[T any](cond bool, yes, no T) T {
	if cond {
		return yes
	}
	return no
}
