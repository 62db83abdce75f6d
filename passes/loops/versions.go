package loops

import (
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// canKeepTwice tells whether a loop has at most so many instructions, and none that stands in the way.
func canKeepTwice(forest *flow.Forest, l *flow.Loop, most int, hinders func(*ir.Value) bool) bool {
	for _, b := range l.Blocks {
		most -= len(b.Values)
		if most < 0 || forest.Reentered(b) || slices.ContainsFunc(b.Values, hinders) {
			return false
		}
	}
	return true
}

// branchToVersions ends the reopened entry of a loop in a choice of two open copies of its header.
func (c *copier) branchToVersions(l *flow.Loop, cond *ir.Value) (yes, no *ir.Block) {
	entry := c.Block
	yes, no = c.open(l.Header), c.open(l.Header)
	c.Branch(cond, yes, no)
	c.connect(edge{entry, l.Header}, entry, yes)
	c.connect(edge{entry, l.Header}, entry, no)
	return yes, no
}

// version copies a loop whole, with its hints.
func (c *copier) version(l *flow.Loop, head *ir.Block) {
	var latch *ir.Block
	c.iterate(l, head, false, func() *ir.Block {
		latch = c.Block
		return head
	})
	if latch != nil {
		latch.Terminator().SetMeta(hintsMeta, l.Latches[0].Terminator().Meta(hintsMeta))
	}
}
