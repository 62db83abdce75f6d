package loops

import (
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

const (
	// The most elements and bytes of a private array whose length bounds a loop. Each copy may end the loop, so
	// their phis grow with the product of both.
	maxBoundElements, maxBoundBytes = 32, 256
	// groupCopies share one test where the count allows, so that their loads are under way together.
	groupCopies = 4
)

// tripsToOverrun returns the first iteration that is sure to reach past the end of a private array, or 0 if that is
// unknown or above a limit. A right program has ended the loop by then, whatever its test is.
func (c *counter) tripsToOverrun(limit int) int {
	var accesses []*ir.Value
	latch := c.loop.Latches[0]
	for _, b := range c.loop.Blocks {
		for _, v := range b.Values {
			if isAccess(v) && c.freesArray(v.Address()) && c.forest.Dominates(b, latch) {
				accesses = append(accesses, v)
			}
		}
	}
	if end := latch.Terminator(); end.Op != ir.OpBr || len(end.Targets) != 2 || end.Targets[0] == end.Targets[1] {
		return 0
	}
	overruns := func(access *ir.Value) bool {
		array, _ := overrunBy(access, c.valueOf)
		return array != nil && c.module.SizeOf(array.Elem) <= min(maxBoundElements*c.module.SizeOf(access.AccessedType()), maxBoundBytes)
	}
	return c.tripsUntil(limit, func() bool { return slices.ContainsFunc(accesses, overruns) })
}

// unrollToOverrun copies the iterations up to that one, which ends the loop whatever its test gives.
func (c *copier) unrollToOverrun(l *flow.Loop, copies int) {
	const maxStep = 1 << 16 // with such a step, a loop that runs past its sure trips overruns
	entry, test := c.forest.Entry(l), boundOf(c.forest, l)
	head := c.enter(entry, l.Header)
	if test != nil && max(test.step, -test.step) < maxStep {
		var trips *ir.Value
		c.AtEnd(entry, func() { trips = test.sureTrips(c.Builder) })
		for done := groupCopies; done < copies && head != nil; done += groupCopies {
			whole, part := c.fork(l, head, trips, done)
			c.chain(l, part, groupCopies-1, nil, c.Bool(false))
			head = c.chain(l, whole, groupCopies, c.Bool(true), nil)
		}
		copies = (copies-1)%groupCopies + 1
	}
	c.chain(l, head, copies, nil, c.Bool(false))
	c.forget(l.Blocks)
}

// fork ends an open copy of a header, which one edge leads to, in a choice of two more by the number of trips.
func (c *copier) fork(l *flow.Loop, head *ir.Block, trips *ir.Value, least int) (enough, fewer *ir.Block) {
	enough, fewer = c.open(l.Header), c.open(l.Header)
	for i, phi := range head.Values {
		enough.Values[i].AddIncoming(phi.Args[0], head)
		fewer.Values[i].AddIncoming(phi.Args[0], head)
	}
	head.Values = nil
	c.Start(head)
	c.Branch(c.Compare(ir.UGE, trips, c.Int32(least)), enough, fewer)
	return enough, fewer
}

// chain copies some iterations from head on, and returns where the next would begin, if it may. Whether the last
// goes on is given by a constant, or by its own test for nil, and so for the others.
func (c *copier) chain(l *flow.Loop, head *ir.Block, copies int, others, last *ir.Value) *ir.Block {
	end := l.Latches[0].Terminator()
	test := end.Args[0]
	for i := 0; i < copies && head != nil; i++ {
		if goesOn := either(i == copies-1, last, others); goesOn != nil {
			end.Args[0] = c.Bool(goesOn.IsZero() != (end.Targets[0] == l.Header))
		}
		var next *ir.Block
		c.iterate(l, head, true, func() *ir.Block {
			next = c.open(l.Header)
			return next
		})
		head, end.Args[0] = next, test
	}
	return head
}

func isAccess(v *ir.Value) bool { return v.Op == ir.OpLoad || v.Op == ir.OpStore }

// overrunBy returns the private array that an access begins past the end of, if any, and the offset into it.
func overrunBy(access *ir.Value, valueOf func(*ir.Value) *ir.Value) (array *ir.Value, offset int) {
	const maxDepth = 8
	m, base, known := access.Block.Func.Module, access.Address(), true
	for i := 0; i < maxDepth && base.Op == ir.OpGEP; i++ {
		variable := 0
		offset += m.WalkGEP(base, func(index *ir.Value, stride int) {
			if index = valueOf(index); index.Op == ir.OpConst {
				variable += index.Int() * stride
			} else {
				known = false
			}
		})
		base, offset = base.Args[0], offset+variable
	}
	isPast := known && base.Op == ir.OpAlloca && len(base.Args) == 0 && offset >= m.SizeOf(base.Elem)
	return either(isPast, base, nil), offset
}

// SetOverrunsAside moves the accesses that are past the end of a private array to a twin of it. The array can then
// live in registers, and the interpreter still reports one that runs.
func SetOverrunsAside(f *ir.Function) {
	var twins []*ir.Value
	twinOf := map[*ir.Value]*ir.Value{}
	f.Rewrite(func(b *ir.Builder, v *ir.Value) *ir.Value {
		if !isAccess(v) {
			return v
		}
		array, offset := overrunBy(v, (*ir.Value).Resolved)
		if array == nil {
			return v
		}
		if twinOf[array] == nil {
			twin := b.Copy(array, array.Type)
			twin.Name, twin.Pos = array.Name, array.Pos
			twins, twinOf[array] = append(twins, twin), twin
		}
		v.Args[len(v.Args)-1] = b.Offset(twinOf[array], offset)
		return v
	})
	f.Blocks[0].Prepend(twins)
}
