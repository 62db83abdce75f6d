package memory

import (
	"cmp"
	"slices"

	"ll2spv/core/diag"
	"ll2spv/core/ir"
	"ll2spv/spirv"
)

// An access is one use of memory, as far as the choice of an element type depends on it.
type access struct {
	at *pointer
	// t is nil for a block operation, which can move bytes as any type that is no larger than align.
	t *ir.Type
	// align is a power of two that divides the offset.
	align          int
	writes, atomic bool
	volatile       bool
	// misaligned says that the offset is seen to break the alignment that the source states.
	misaligned bool
	// padded says that a vector of three is in an array or struct that has room for a fourth lane.
	padded bool
	// ordered says that the access may be meant to see, or be seen by, another work-item's.
	ordered bool
	pos     diag.Pos
}

// surveyAccesses tells each object how the function may use it.
func (fn *function) surveyAccesses() {
	hasOrder := fn.Func.Contains(ordersBuffers)
	var twins []*object
	isTwinWritten := false
	note := func(a access) {
		a.ordered = hasOrder || a.volatile
		for _, o := range fn.targets(a) {
			if o.source.Meta(ir.AliasedMeta) != nil {
				twins, isTwinWritten = append(twins, o), isTwinWritten || a.writes
			}
			use := a
			use.atomic = a.atomic && o.isShared()
			use.writes = a.writes || use.atomic // SPIR-V wants writable memory even for an atomic load
			o.accesses = append(o.accesses, use)
		}
	}
	for v := range fn.Func.Instructions() {
		fn.Pos = v.Pos
		switch {
		case (v.Op == ir.OpLoad || v.Op == ir.OpStore || v.IsAtomicCall()) && involvesPointer(v):
			note(fn.accessOf(v))
		case v.IsBlockOperation():
			for _, a := range fn.sidesOf(v) {
				note(a)
			}
		}
	}
	for _, o := range twins {
		o.twinWritten = o.twinWritten || isTwinWritten
	}
}

// accessOf describes a load, a store or an atomic.
func (fn *function) accessOf(v *ir.Value) access {
	a := access{
		t: v.AccessedType(), atomic: v.Op == ir.OpCall, volatile: v.Flags&ir.Volatile != 0, pos: v.Pos,
		writes: v.Op != ir.OpLoad && v.Intrinsic(ir.CorePrefix) != "AtomicLoad",
	}
	if a.t.Kind == ir.Pointer && !a.atomic {
		a.t = fn.addressType(a.t)
	}
	if t := a.t.Scalar(); t.Kind == ir.Float && !fn.world.isStorable(t) {
		diag.Fail(v.Pos, "SPIR-V has no type like %v; use half, float or double", t)
	}
	if !fn.world.isStorable(a.t) || v.Order != ir.NotAtomic {
		fn.refuse(v)
	}
	a.at = fn.pointerOf(v.Address())
	promised := cmp.Or(v.Align, fn.AlignOf(a.t))
	a.padded = a.t.Lanes() == 3 && promised >= ir.WidestAccess && fn.world.isInPaddedElement(v.Address())
	a.align, a.misaligned = fn.alignmentOf(a.at, promised), fn.trusted(a.at, promised) > fn.alignmentOf(a.at, promised)
	return a
}

// isInPaddedElement tells whether an address is that of an element as aligned as the widest access, or of its member.
func (w *world) isInPaddedElement(address *ir.Value) bool {
	within := 0
	if step, ok := w.ConstantStep(address); ok && address.Elem == w.I8 {
		address, within = address.Args[0], step
	}
	return address.Op == ir.OpGEP && w.AlignOf(address.Elem) >= ir.WidestAccess &&
		(within == 0 || len(address.Args) == 2 && 0 < within && within < w.SizeOf(address.Elem))
}

// alignmentOf returns a power of two that divides p's offset, given what the source promises.
func (fn *function) alignmentOf(p *pointer, promised int) int {
	known := p.alignment()
	if isBroken := p.Low.Step == 0 || p.Low.Step&(known*2-1) == 0; known >= promised || isBroken {
		return known
	}
	return max(fn.trusted(p, promised), known)
}

// trusted limits a promise. A buffer that states its alignment holds variables that may have had more.
func (fn *function) trusted(p *pointer, promised int) int {
	if promised <= p.alignment() {
		return promised
	}
	for _, o := range fn.candidates(p) {
		if o.source.Align != 0 && o.isBound() {
			promised = min(promised, o.source.Align)
		}
	}
	return promised
}

func (w *world) isStorable(t *ir.Type) bool {
	numbers := []*ir.Type{w.I32, w.Float, w.I8, w.I16, w.I64, w.Half, w.Double}
	return slices.Contains(numbers, t.Scalar()) && (t.Kind != ir.Vector || 2 <= t.Len && t.Len <= 4)
}

// candidates returns the real objects that p may lead into.
func (fn *function) candidates(p *pointer) objectSet {
	set := p.objects.filter(func(o *object) bool { return o.source != nil })
	for _, wildcard := range p.objects {
		if !wildcard.wildcard {
			continue
		}
		space := wildcard.space
		found := fn.escaped.filter(func(o *object) bool {
			return space == ir.GenericSpace || space == o.space || slices.Contains(o.escapedAs, space)
		})
		for _, o := range found {
			fn.world.checkAddressable(o, fn.PointerBits(space), fn.Pos)
		}
		set = set.union(found)
	}
	return set
}

// targets returns the objects on which an access is defined.
func (fn *function) targets(a access) objectSet {
	all := fn.candidates(a.at)
	if len(all) == 0 && slices.ContainsFunc(a.at.objects, func(o *object) bool { return o.wildcard }) {
		diag.Fail(a.pos, "this address comes from outside the kernel, and Vulkan reaches only the buffers that are "+
			"bound; pass the buffer as an argument, and an index in place of the address")
	}
	if len(all) == 0 && len(a.at.objects) > 0 {
		fn.world.Log.Warnf(a.pos, "this pointer comes from null, so the access is dropped; to make a pointer from "+
			"an address, use inttoptr")
	}
	set := all.filter(func(o *object) bool { return !a.writes || !o.isReadOnly() })
	if len(set) == 0 && len(all) > 0 {
		fn.world.Log.Warnf(a.pos, "this writes to constant memory, so it is dropped; make the memory global")
	}
	return set
}

// maxBranches bounds the growth of a module by accesses whose object is chosen at run time.
const maxBranches = 1 << 18

// dispatch builds an access once for each of its targets, and picks among them by the tag.
// With no target the access is undefined, and yields a zero.
func (fn *function) dispatch(a access, result *ir.Type, build func(*object) *ir.Value) *ir.Value {
	if a.misaligned {
		fn.world.Log.Warnf(a.pos, "this access states more alignment than its address has, which a GPU may "+
			"refuse; use vload and vstore, or state `align %d`", a.align)
		fn.Mark(spirv.MisalignedName)
	}
	set := fn.targets(a)
	if len(set) == 0 && result == fn.Void {
		return nil
	} else if len(set) == 0 {
		return fn.Zero(result)
	} else if len(set) == 1 {
		return build(set[0])
	}
	fn.world.branches += len(set) - 1
	if fn.world.branches > maxBranches {
		diag.Fail(a.pos, "choosing among variables at run time takes more than %d branches in this module; "+
			"gather the variables that pointers select from in one array", maxBranches)
	}
	byTag := slices.SortedFunc(slices.Values(set), func(x, y *object) int { return x.tag - y.tag })
	return fn.bisect(a.at.tag, byTag, build)
}

func (fn *function) bisect(tag *ir.Value, set objectSet, build func(*object) *ir.Value) *ir.Value {
	if len(set) == 1 {
		return build(set[0])
	}
	low, high := set[:len(set)/2], set[len(set)/2:]
	return fn.If(fn.Compare(ir.ULT, tag, fn.Int32(high[0].tag)),
		func() *ir.Value { return fn.bisect(tag, low, build) },
		func() *ir.Value { return fn.bisect(tag, high, build) })
}

func (fn *function) load(v *ir.Value) *ir.Value { return fn.read(fn.accessOf(v)) }

func (fn *function) read(a access) *ir.Value {
	return fn.dispatch(a, a.t, func(o *object) *ir.Value { return fn.readFrom(o, a) })
}

func (fn *function) store(v *ir.Value) {
	value := v.Args[0]
	if value.Type.Kind == ir.Pointer {
		value = fn.pack(value)
	}
	fn.write(fn.accessOf(v), value)
}

func (fn *function) write(a access, value *ir.Value) {
	fn.dispatch(a, fn.Void, func(o *object) *ir.Value {
		fn.writeTo(o, a, value)
		return nil
	})
}
