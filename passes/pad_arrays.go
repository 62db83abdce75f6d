package passes

import (
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

const (
	// leastPadded is the length from which an array is faster in memory.
	leastPadded = 8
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
			v.Elem = f.Module.ArrayType((paddedNumbers-1)/element.Lanes()+1, element)
		}
	}
}

// isShortArray leaves out those that start as zeros, since the padding would too.
func isShortArray(v *ir.Value) bool {
	if v.Op != ir.OpAlloca || len(v.Args) > 0 || v.Elem.Kind != ir.Array {
		return false
	}
	t, bits := v.Elem, v.Elem.Elem.Scalar().Bits
	return (bits == 16 || bits == 32) && t.Len >= leastPadded && t.Len*t.Elem.Lanes() < paddedNumbers &&
		v.Meta(ir.DefinedMeta) == nil && v.Meta(ir.UsedMeta) == nil
}

func isElementOfShortArray(v *ir.Value) bool {
	return v.Op == ir.OpGEP && len(v.Args) == 3 && isShortArray(v.Args[0]) && v.Elem == v.Args[0].Elem && v.Args[1].IsZero()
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
