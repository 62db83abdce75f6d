package loops

import (
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
	"ll2spv/spirv"
)

// EndTogether puts a barrier that orders no memory at the end of a kernel that scans a buffer until it finds
// something. Such work-groups are short and end in pieces, after which NVIDIA's Vulkan driver is slow to start others.
func EndTogether(m *ir.Module) {
	if !m.Offers(ir.FreeLoops) {
		return
	}
	called := map[*ir.Function]bool{} // perhaps by only some work-items
	for _, f := range m.Definitions() {
		for v := range f.Instructions() {
			if callsCode(v) {
				called[v.Callee()] = true
			}
		}
	}
	for _, f := range m.Definitions() {
		if f.IsKernel() && !called[f] {
			endTogether(f)
			m.Recycle()
		}
	}
}

func endTogether(f *ir.Function) {
	isObstacle := func(v *ir.Value) bool { return v.Effects()&(ir.Convergent|ir.Anything) != 0 } // as a trap is
	if f.Contains(isObstacle) {
		return
	}
	forest := prepare(f)
	if forest == nil || !slices.ContainsFunc(forest.Loops, func(l *flow.Loop) bool { return isScan(forest, l) }) {
		return
	}
	ends := slices.DeleteFunc(slices.Clone(f.Blocks), func(b *ir.Block) bool { return len(b.Succs()) > 0 })
	if len(ends) != 1 || ends[0].Terminator().Op != ir.OpRet {
		return
	}
	b := ir.NewBuilder(f)
	b.Pos = ends[0].Terminator().Pos
	b.AtEnd(ends[0], func() {
		scope := b.Int32(spirv.ScopeWorkgroup)
		b.CallImpure(ir.CorePrefix+"ControlBarrier", b.Void, scope, scope, b.Int32(0))
	})
}

// isScan tells whether a loop that has several ways out reads buffers, and only in order. One that reads here and
// there waits long for memory, and a barrier would keep other work-groups from filling that time.
func isScan(forest *flow.Forest, l *flow.Loop) (reads bool) {
	if l.HasInner || l.Parent != nil || len(exits(forest, l)) < 2 {
		return false
	}
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			if bufferOf(v) != nil && offsetOf(l, v).phi == nil {
				return false
			}
			reads = reads || bufferOf(v) != nil
		}
	}
	return reads
}
