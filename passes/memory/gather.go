package memory

import (
	"encoding/hex"
	"math/bits"
	"slices"

	"ll2spv/core/diag"
	"ll2spv/core/ir"
	"ll2spv/passes/entry"
)

const (
	// maxGathered is what fits, as hexadecimal, in the 65,535 words of an OpString.
	maxGathered = 131000
	// largeTable is the size from which a table is kept in a buffer. A driver may copy one that is part of the
	// shader for each work-item.
	largeTable = 4096
)

// A gathering is a buffer of the module's own, which the host fills from the reflection.
type gathering struct {
	name, record string
	members      []*object
	size         int
}

// admit gives an object its place, and tells whether there was room.
func (g *gathering) admit(o *object) bool {
	align := 1
	for _, a := range o.accesses {
		align = max(align, min(a.align, ir.WidestAccess))
	}
	start := ir.AlignUp(g.size, min(align, 1<<bits.Len(uint(max(o.size, 1)-1))))
	if start+o.size > maxGathered {
		return false
	}
	o.start, g.size, g.members = start, start+max(o.size, 1), append(g.members, o)
	return true
}

// admitVariable places a program-scope variable that is written, which has nowhere else to go.
func (g *gathering) admitVariable(o *object) {
	if admitted := g.admit(o); !admitted {
		diag.Fail(o.source.Pos, "program-scope variables are over Vulkan's limit of %d bytes in all; "+
			"pass this one as a buffer", maxGathered)
	}
}

// admitTable places a table in the buffer or in the shader. A script's binary cannot describe such a buffer.
func (g *gathering) admitTable(w *world, o *object) {
	admitted := false
	if o.size >= largeTable && w.Offers(ir.ConstantBuffer) && w.Meta(ir.ReflectionMeta) != nil {
		admitted = g.admit(o)
	}
	if !admitted {
		w.retypeTable(o)
	}
}

func (g *gathering) declare(w *world) {
	if g.members == nil {
		return
	}
	data := make([]byte, ir.AlignUp(g.size, ir.WidestAccess))
	var accesses []access
	for _, o := range g.members {
		w.writeInitializer(data[o.start:], o.source.Global())
		accesses = append(accesses, o.accesses...)
	}
	buffer, place := w.NewGlobal(g.name, w.I32, ir.GlobalSpace), w.Ints(w.unusedSet(), 0)
	buffer.Pos = g.members[0].source.Pos
	buffer.SetMeta(ir.BindingMeta, place)
	markCoherent(buffer, accesses, slices.ContainsFunc(g.members, (*object).isWritten))
	s := w.newBuffer(buffer, w.chooseInteger(append(accesses, access{align: wordSize})), accesses)
	for _, o := range g.members {
		w.keep(o, s)
	}
	entry.Reflect(w.Module, g.record, place.Item(0), place.Item(1), ir.Text(hex.EncodeToString(data)))
}

// unusedSet returns a descriptor set above the arguments' and all others.
func (w *world) unusedSet() int {
	highest := 0
	for _, g := range w.Globals {
		highest = max(highest, g.Meta(ir.BindingMeta).Item(0).AsInt())
	}
	return highest + 1
}
