package loops

import (
	"cmp"
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// The most instructions that a loop may become.
const (
	// smallLoop is for any whose count is known.
	smallLoop = 288
	// foldingLoop is for one that divides by its counter, or calls a math function with it.
	foldingLoop = 640
	// freeingLoop is for one that indexes a private array or a table by its counter. Unrolled, the array can live
	// in registers, and the table in the instructions.
	freeingLoop = 6000
	// askedLoop is for one with a pragma.
	askedLoop = 40000
	// searchCopies of a small loop that may end early share one test of its counter. Drivers leave such a loop alone.
	// One that runs at most twice as often is unrolled whole, even past smallLoop.
	searchCopies = 8
	// guardedCopies of one that only computes share the counter that wgpu adds to every loop, and still read well.
	guardedCopies = 4
	// maxOpenExits bounds the tests of data that leave the copies of a loop. Mesa nests each in the one before, and
	// lavapipe runs wrong what is over 80 deep.
	maxOpenExits = 48
	// maxLevels is the depth to which nests are unrolled.
	maxLevels = 6
)

// Unroll replaces loops by copies of their bodies, from the inside out, and tells whether it found any.
func Unroll(f *ir.Function) (unrolled bool) {
	// A budget in proportion to the function keeps the pass, and those after it, linear.
	budget := askedLoop + 4*f.NumInstructions()
	for range maxLevels {
		forest := prepare(f)
		if forest == nil {
			return unrolled
		}
		var c *copier // made for the first loop that needs it
		waits := map[*flow.Loop]bool{}
		for _, l := range forest.Loops {
			if waits[l] { // for a later round, which sees what its inner loops became
				waits[l.Parent] = true
				continue
			}
			p := planFor(forest, l)
			if p.copies == 0 || p.copies*p.size > budget {
				continue
			}
			if c == nil {
				c = newCopier(f, forest)
			}
			if p.overruns {
				c.unrollToOverrun(l, p.copies)
			} else {
				c.unroll(l, p)
			}
			budget, waits[l.Parent] = budget-p.copies*p.size, true
		}
		if c == nil {
			return unrolled
		}
		c.finish()
		unrolled = true
	}
	return unrolled
}

// A plan says how many copies of a body there are to be. With none, the loop stays.
type plan struct {
	copies, size int
	// loops says that the last copy leads back to the first.
	loops bool
	// overruns says that the last copy reaches past an array (overrun.go).
	overruns bool
}

func planFor(forest *flow.Forest, l *flow.Loop) (p plan) {
	const maxBlocks = 256 // so that looking at each loop of a deep nest stays cheap
	asked, count := pragmaOf(l)
	if count == 1 || len(l.Blocks) > maxBlocks || slices.ContainsFunc(l.Blocks, forest.Reentered) {
		return p
	}
	counter, frees, folds, hasEffects := newCounter(forest, l), false, false, false
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			if v.Op == ir.OpAlloca || v.Type.Kind == ir.Target && v.Op == ir.OpPhi {
				return plan{}
			}
			hasEffects = hasEffects || touchesMemory(v)
			frees = frees || counter.freesArray(v)
			folds = folds || counter.settles(v)
			if !counter.knows(v) && v.Op != ir.OpPhi && v.Op != ir.OpBr && !v.Op.IsCast() {
				p.size++
			}
		}
	}
	p.size = max(p.size, 1)
	limit := smallLoop
	switch {
	case asked:
		limit = askedLoop
	case frees:
		limit = freeingLoop
	case l.HasInner:
		return plan{}
	case folds:
		limit = foldingLoop
	}
	searches := !asked && counter.boundsSearch()
	most := limit / p.size
	if searches && most >= searchCopies && limit == smallLoop {
		most = max(most, 2*searchCopies)
	}
	if open := counter.openExits(); open > 0 {
		most = min(most, maxOpenExits/open)
	}
	p.copies = counter.trips(most)
	if p.copies == 0 && frees && count == 0 {
		p.copies = newCounter(forest, l).tripsToOverrun(min(most, limit/p.size/2))
		if p.copies > 0 { // most iterations are copied twice, and each exit has phis
			return plan{copies: p.copies, size: 2*p.size + p.copies/2, overruns: true}
		}
	}
	switch {
	case p.copies > 0 || !searches:
	case counter.module.Offers(ir.FreeLoops):
		count = searchCopies
	case !hasEffects:
		count = guardedCopies
	}
	if count > 0 && (p.copies == 0 || p.copies > count) && count <= most {
		p.copies, p.loops = count, true
	}
	return p
}

// pragmaOf tells whether the source asks for a loop to be unrolled, and how many times if it says. Once is never.
func pragmaOf(l *flow.Loop) (asked bool, count int) {
	for _, hint := range l.Latches[0].Terminator().Meta(hintsMeta).List() {
		switch hint.Item(0).AsString() {
		case "llvm.loop.unroll.disable":
			return false, 1
		case "llvm.loop.unroll.count":
			return true, hint.Item(1).AsInt()
		case "llvm.loop.unroll.enable", "llvm.loop.unroll.full":
			asked = true
		}
	}
	return asked, 0
}

func (c *copier) unroll(l *flow.Loop, p plan) {
	first := c.enter(c.forest.Entry(l), l.Header)
	next := first
	for i := 0; i < p.copies && next != nil; i++ {
		head := next
		next = nil
		c.iterate(l, head, i > 0 || !p.loops, func() *ir.Block {
			if p.loops && i == p.copies-1 {
				return first
			}
			next = cmp.Or(next, c.open(l.Header))
			return next
		})
	}
	if next != nil { // the count said that no run gets here
		c.Start(next)
		c.Append(c.Make(ir.OpUnreachable, c.Void))
	}
	c.forget(l.Blocks)
}
