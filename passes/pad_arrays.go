package passes

import (
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

const (
	// leastPadded is the length from which an array is faster in memory.
	leastPadded = 9
	// paddedNumbers is more than NVIDIA's Vulkan driver gives registers to.
	paddedNumbers = 128
	// maxPadded bounds the memory that padding reserves for each work-item.
	maxPadded = 4
	// accessCost is that of memory, in tests of an index.
	accessCost = 4
)

// padArrays lengthens the private arrays that loops index at run time. NVIDIA's Vulkan driver may keep a short one
// in registers and test the index against each position, which takes up to five times as long.
func padArrays(f *ir.Function) {
	if !f.Module.Offers(ir.AnyInstructions) || !slices.ContainsFunc(f.Blocks[0].Values, isShortArray) {
		return
	}
	flow.Order(f)
	loops, uses := flow.Loops(f), ir.ByValue[[]*ir.Value](f)
	for v := range f.Instructions() {
		for _, arg := range v.Args {
			if isShortArray(arg) || isElementOfShortArray(arg) && loops.Of(v.Block) != nil {
				uses[arg.ID] = append(uses[arg.ID], v)
			}
		}
	}
	arrays := slices.DeleteFunc(slices.Clone(f.Blocks[0].Values), func(v *ir.Value) bool {
		return !isShortArray(v) || !isWorthPadding(v, uses)
	})
	for _, array := range arrays[:min(len(arrays), maxPadded)] {
		element := array.Elem.Elem
		array.SetMeta(ir.UsedMeta, f.Module.Ints(f.Module.SizeOf(array.Elem)))
		for _, v := range append(uses[array.ID], array) {
			v.Elem = f.Module.ArrayType((paddedNumbers-1)/numbersIn(element)+1, element)
		}
	}
}

// isShortArray leaves out those that start as zeros, since the padding would too.
func isShortArray(v *ir.Value) bool {
	if v.Op != ir.OpAlloca || len(v.Args) > 0 || v.Elem.Kind != ir.Array {
		return false
	}
	return v.Elem.Len >= leastPadded && numbersIn(v.Elem) < paddedNumbers && v.Meta(ir.DefinedMeta) == nil && v.Meta(ir.UsedMeta) == nil
}

// numbersIn counts those of 16 or 32 bits. A type with others has too many to be padded.
func numbersIn(t *ir.Type) int {
	switch bits := t.Scalar().Bits; {
	case t.Kind == ir.Array:
		return min(max(t.Len, 1), paddedNumbers) * min(numbersIn(t.Elem), paddedNumbers)
	case bits == 16 || bits == 32:
		return t.Lanes()
	}
	return paddedNumbers
}

func isElementOfShortArray(v *ir.Value) bool {
	return v.Op == ir.OpGEP && len(v.Args) >= 3 && isShortArray(v.Args[0]) && v.Elem == v.Args[0].Elem && v.Args[1].IsZero()
}

// isWorthPadding is given, by ID, the uses of each array, and the uses in loops of each of their elements.
func isWorthPadding(array *ir.Value, uses [][]*ir.Value) bool {
	gain := 0
	for _, element := range uses[array.ID] {
		if !isElementOfShortArray(element) {
			return false
		}
		gain += gainOf(element, uses[element.ID])
	}
	return gain > 0
}

// gainOf returns how many tests of the index some accesses of an element would save in memory.
func gainOf(element *ir.Value, accesses []*ir.Value) int {
	tests := element.Elem.Len
	switch {
	case element.Args[2].IsConst():
		tests = 0
	case slices.ContainsFunc(accesses, func(v *ir.Value) bool { return v.Op != accesses[0].Op }):
		// A load and a store share their tests. And as in a histogram, work-items tend to differ in the index.
		tests /= 4
	}
	return len(accesses) * (tests - accessCost)
}
