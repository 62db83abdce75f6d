package memory

import (
	"math/bits"
	"slices"
	"sort"

	"ll2spv/core/diag"
	"ll2spv/core/ir"
)

const wordSize = 4

// grain returns the largest power of two that divides both the offset and the size of an access.
func (w *world) grain(a access) int {
	if a.t == nil {
		return a.align
	}
	return ir.AlignAt(a.align, w.StoreSize(a.t))
}

// carrier returns the element type that serves one access best. Integers travel as words where they can, so
// that moving them needs no type of their own.
func (w *world) carrier(a access) *ir.Type {
	lane, size := a.t.Scalar(), min(w.grain(a), ir.WidestAccess)
	switch {
	case a.atomic:
		return a.t
	case a.t.Lanes() == 3 && lane.Bits == 32 && a.align >= ir.WidestAccess && w.SizeOf(a.t) == ir.WidestAccess:
		return a.t
	case lane.Kind == ir.Int || size < w.SizeOf(lane):
		lane = w.IntType(8 * min(size, wordSize))
	}
	return w.vectorOf(size/w.SizeOf(lane), lane)
}

func (w *world) vectorOf(lanes int, t *ir.Type) *ir.Type {
	if lanes == 1 {
		return t
	}
	return w.VectorType(lanes, t)
}

// offers tells whether memory may be an array of t.
func (w *world) offers(t *ir.Type) bool {
	return t.Scalar().Kind != ir.Int || w.OffersInt(t.Scalar().Bits)
}

// chooseElement returns the one type that memory with these accesses is best seen as an array of.
func (w *world) chooseElement(accesses []access) *ir.Type {
	if i := slices.IndexFunc(accesses, func(a access) bool { return a.t != nil }); i >= 0 {
		first := w.carrier(accesses[i])
		for _, natural := range [...]*ir.Type{first, first.Scalar()} {
			if w.offers(natural) && !slices.ContainsFunc(accesses, func(a access) bool { return !w.fits(a, natural) }) {
				return natural
			}
		}
	}
	return w.chooseInteger(accesses)
}

// fits tells whether an access consists of whole elements of type t, and uses them as that.
func (w *world) fits(a access, t *ir.Type) bool {
	if a.t == nil {
		return a.align >= w.SizeOf(t) && t.Lanes() != 3
	}
	return w.carrier(a) == t || w.carrier(a).Scalar() == t
}

// chooseInteger returns the integer that serves accesses of mixed types.
func (w *world) chooseInteger(accesses []access) *ir.Type {
	finest, coarsest, atomicBits := wordSize, 0, 0
	for _, a := range accesses {
		finest, coarsest = min(finest, w.grain(a)), max(coarsest, w.grain(a))
		if a.atomic {
			atomicBits = max(atomicBits, a.t.Bits)
		}
	}
	switch {
	case atomicBits != 0:
		return w.IntType(atomicBits)
	case coarsest < wordSize && w.OffersInt(8*finest):
		// Nothing says that the memory ends on a word, and a buffer's last, partial word is out of bounds.
		return w.IntType(8 * finest)
	}
	return w.I32
}

// finestWrite returns the size of the narrowest piece that is written, up to that of a word.
func (w *world) finestWrite(accesses []access) int {
	finest := wordSize
	for _, a := range accesses {
		if a.writes {
			finest = min(finest, w.grain(a))
		}
	}
	return finest
}

// chooseLocalElement takes elements as narrow as the writes, since changing a part of one costs two atomics.
func (w *world) chooseLocalElement(accesses []access) *ir.Type {
	element, finest := w.chooseElement(accesses), w.finestWrite(accesses)
	hasAtomics := slices.ContainsFunc(accesses, func(a access) bool { return a.atomic })
	if 8*finest < element.Scalar().Bits && finest < wordSize && !hasAtomics && w.OffersInt(8*finest) {
		return w.IntType(8 * finest)
	}
	return element
}

// asStruct returns the struct that a variable which the host fills can be, if it is only ever used field by field
// and has a layout that Vulkan allows without further capabilities. Otherwise it returns nil.
func (w *world) asStruct(o *object) *ir.Type {
	t := o.source.Elem
	if t.Kind != ir.Struct || len(t.Fields) == 0 || slices.ContainsFunc(o.accesses, func(a access) bool {
		offset := a.at.Offset
		i := w.fieldAt(t, offset.Start)
		return a.atomic || offset.Step != 0 || i == len(t.Fields) || w.OffsetOf(t, i) != offset.Start || t.Fields[i] != a.t
	}) {
		return nil
	}
	fields := slices.Clone(t.Fields)
	for i, field := range t.Fields {
		inWords := field.Scalar() == w.I64 || field.Scalar() == w.Double && !w.Offers(ir.Float64)
		// Vulkan aligns a vector to its size, rounded up to a power of two.
		if !w.isStorable(field) || field.Scalar().Bits < 32 || w.OffsetOf(t, i)%(1<<bits.Len(uint(w.StoreSize(field)-1))) != 0 ||
			inWords && field.Lanes() > 2 {
			return nil
		}
		if inWords {
			fields[i] = w.VectorType(2*field.Lanes(), w.I32)
		}
	}
	if slices.Equal(fields, t.Fields) {
		return t
	}
	return w.StructType(t.Packed, fields...)
}

// fieldAt returns the first field of a struct that begins at an offset or later.
func (w *world) fieldAt(t *ir.Type, offset int) int {
	return sort.Search(len(t.Fields), func(i int) bool { return w.OffsetOf(t, i) >= offset })
}

// checkAtomic refuses an atomic that is not as wide as the elements.
func (w *world) checkAtomic(a access, element *ir.Type) {
	if a.t.Bits != element.Bits || !w.offers(element) {
		diag.Fail(a.pos, "this device cannot do an atomic on %s in this memory; run the pass widen-atomics first, "+
			"or use atomics of 32 bits", a.t)
	}
}
