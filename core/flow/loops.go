package flow

import (
	"slices"

	"ll2spv/core/ir"
)

// A Loop is a cycle whose header dominates all its blocks.
type Loop struct {
	Header *ir.Block
	Parent *Loop
	// Blocks has those of the inner loops too. The header is first, and each other follows its dominators.
	Blocks []*ir.Block
	// Latches are the blocks that branch back to the header, once for each edge.
	Latches []*ir.Block
	// HasInner is set if another cycle lies within, even one that is no Loop.
	HasInner bool

	// first is the index of the header in the forest's order, and size the number of blocks.
	first, size int32
	outermost   *Loop // so far, while the forest is built
}

// A Forest has the loops of a function, and the analyses that they were found by.
type Forest struct {
	*Tree
	Preds [][]*ir.Block
	// Loops has the inner ones before those around them.
	Loops []*Loop
	// Order has the reachable blocks. Only an edge that closes a cycle goes backwards, and each loop is in one piece.
	Order []*ir.Block

	blocks []forestBlock // by ID
}

type forestBlock struct {
	loop  *Loop
	index int32 // in Order
	// reentered marks where an edge goes backwards into a cycle that has several entries.
	reentered bool
}

// Of returns the innermost loop that holds a block, or nil.
func (f *Forest) Of(b *ir.Block) *Loop { return f.blocks[b.ID].loop }

// Holds tells whether a block is in a loop. Every block is in nil, and no block that is newer than the forest in any other.
func (f *Forest) Holds(l *Loop, b *ir.Block) bool {
	return l == nil || int(b.ID) < len(f.blocks) && uint32(f.blocks[b.ID].index-l.first) < uint32(l.size)
}

// Computes tells whether a value is an instruction of a loop.
func (f *Forest) Computes(l *Loop, v *ir.Value) bool { return v.Block != nil && f.Holds(l, v.Block) }

// Heads returns the loop whose header b is, or nil.
func (f *Forest) Heads(b *ir.Block) *Loop {
	if l := f.Of(b); l != nil && l.Header == b {
		return l
	}
	return nil
}

// Reentered tells whether b is where a cycle closes that is no [Loop], since it has other entries.
func (f *Forest) Reentered(b *ir.Block) bool { return f.blocks[b.ID].reentered }

// Precedes tells whether a comes before b in Order.
func (f *Forest) Precedes(a, b *ir.Block) bool { return f.blocks[a.ID].index < f.blocks[b.ID].index }

// Entry returns the only block that enters a loop, if it does so by one edge, or else nil.
func (f *Forest) Entry(l *Loop) *ir.Block {
	preds := f.Preds[l.Header.ID]
	if len(preds) != len(l.Latches)+1 {
		return nil
	}
	return preds[slices.IndexFunc(preds, func(b *ir.Block) bool { return !f.Holds(l, b) })]
}

// Loops finds the loops of a function that has no unreachable block.
func Loops(fn *ir.Function) *Forest {
	f := &Forest{Preds: Preds(fn), blocks: ir.ByBlock[forestBlock](fn)}
	f.Tree = forwards(fn).dominators(f.Preds)
	for _, b := range slices.Backward(f.Preorder) {
		f.findLoop(b)
	}
	f.arrange(ReversePostorder(fn))
	for _, b := range f.Order {
		for _, succ := range b.Succs() {
			if !f.Precedes(b, succ) && !f.Dominates(succ, b) {
				f.reenter(succ)
			}
		}
	}
	return f
}

func (f *Forest) reenter(b *ir.Block) {
	f.blocks[b.ID].reentered = true
	l := f.Of(b)
	if f.Heads(b) != nil {
		l = l.Parent
	}
	if l != nil {
		l.HasInner = true
	}
}

// findLoop walks back from the latches of a header, taking each inner loop in one step.
func (f *Forest) findLoop(header *ir.Block) {
	var stack []*ir.Block
	for _, pred := range f.Preds[header.ID] {
		if f.Dominates(header, pred) {
			stack = append(stack, pred)
		}
	}
	if stack == nil {
		return
	}
	l := &Loop{Header: header, Latches: slices.Clone(stack), size: 1}
	f.Loops, f.blocks[header.ID].loop = append(f.Loops, l), l
	for len(stack) > 0 {
		b := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch inner := f.Of(b).top(); inner {
		case l:
		case nil:
			f.blocks[b.ID].loop, l.size, stack = l, l.size+1, append(stack, f.Preds[b.ID]...)
		default:
			inner.Parent, inner.outermost, l.HasInner = l, l, true
			l.size, stack = l.size+inner.size, append(stack, f.Preds[inner.Header.ID]...)
		}
	}
}

// top returns the outermost loop found so far around l, and shortens the way there.
func (l *Loop) top() *Loop {
	top := l
	for top != nil && top.outermost != nil {
		top = top.outermost
	}
	for l != top {
		l, l.outermost = l.outermost, top
	}
	return top
}

// arrange gives each loop a stretch of Order where its header comes up, and fills it as its blocks do.
func (f *Forest) arrange(order []*ir.Block) {
	f.Order = make([]*ir.Block, len(order))
	outside := &Loop{Blocks: f.Order[:0]}
	stretch := func(l *Loop) *Loop {
		if l == nil {
			return outside
		}
		return l
	}
	for _, b := range order {
		l := stretch(f.Of(b))
		if l.Header == b {
			parent := stretch(l.Parent)
			l.first = parent.first + int32(len(parent.Blocks))
			l.Blocks, parent.Blocks = f.Order[l.first:l.first:l.first+l.size], parent.Blocks[:len(parent.Blocks)+int(l.size)]
		}
		f.blocks[b.ID].index, l.Blocks = l.first+int32(len(l.Blocks)), append(l.Blocks, b)
	}
}
