package loops

import (
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// The most elements and bytes of a private array whose length bounds a loop. Each copy may end the loop, so their
// phis grow with the product of both.
const maxBoundElements, maxBoundBytes = 32, 256

// tripsToOverrun returns the first iteration that is sure to reach outside a private array, or 0 if that is
// unknown or above a limit. A right program has ended the loop by then, whatever its test is.
func (c *counter) tripsToOverrun(limit int) int {
	latch := c.loop.Latches[0]
	if end := latch.Terminator(); end.Op != ir.OpBr || len(end.Targets) != 2 || end.Targets[0] == end.Targets[1] {
		return 0
	}
	var accesses []*ir.Value
	for _, b := range c.loop.Blocks {
		for _, v := range b.Values {
			if isAccess(v) && c.freesArray(v.Address()) && c.forest.Dominates(b, latch) {
				accesses = append(accesses, v)
			}
		}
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
	var trips *ir.Value
	entry := c.forest.Entry(l)
	// Groups would have work-items run one iteration in different copies.
	converges := slices.ContainsFunc(l.Blocks, func(b *ir.Block) bool { return slices.ContainsFunc(b.Values, cannotBeCopied) })
	if test := boundOf(c.forest, l); test != nil && test.stride() < maxStep && !converges {
		c.AtEnd(entry, func() { trips = test.sureTrips(c.Builder) })
	}
	c.unrollInGroups(l, c.enter(entry, l.Header), copies, trips)
	c.forget(l.Blocks)
}

// overrunBy returns the private array that an access is wholly outside of, if any, and the offset into it.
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
	return either(known && m.Misses(access, base, offset), base, nil), offset
}

// SetOverrunsAside moves the accesses that are outside a private array to a twin of it. The array can then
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
