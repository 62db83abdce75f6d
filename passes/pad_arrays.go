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
	if !f.Module.Offers(ir.AnyInstructions) || !slices.ContainsFunc(f.Blocks[0].Values, isPlainArray) {
		return
	}
	lengths := coverOverruns(f)
	for _, array := range slowArrays(f) {
		lengths[array] = max(lengths[array], (paddedNumbers-1)/numbersIn(array.Elem.Elem)+1)
	}
	for v := range f.Instructions() {
		if v.Op == ir.OpAlloca && lengths[v] > 0 {
			v.SetMeta(ir.UsedMeta, f.Module.Ints(f.Module.SizeOf(v.Elem)))
			v.Elem = f.Module.ArrayType(lengths[v], v.Elem.Elem)
		} else if v.Op == ir.OpGEP && lengths[v.Args[0]] > 0 {
			v.Elem = v.Args[0].Elem
		}
	}
}

// coverOverruns returns the lengths at which arrays would hold the constant indices just past them, which unroll
// leaves in copies that a right program never runs. GLSL refuses even those.
func coverOverruns(f *ir.Function) map[*ir.Value]int {
	lengths := map[*ir.Value]int{}
	var others []*ir.Value // used in some other way than by element
	for v := range f.Instructions() {
		for _, array := range v.Args {
			switch {
			case !isPlainArray(array):
			case !isElement(v):
				others = append(others, array)
			case isPastArray(v) && v.Args[2].Bits < uint64(v.Elem.Len+paddedNumbers):
				lengths[array] = max(lengths[array], v.Args[2].Int()+1)
			}
		}
	}
	for _, array := range others {
		delete(lengths, array)
	}
	return lengths
}

// slowArrays returns those that would be faster in memory.
func slowArrays(f *ir.Function) []*ir.Value {
	flow.Order(f)
	loops, uses := flow.Loops(f), ir.ByValue[[]*ir.Value](f)
	for v := range f.Instructions() {
		for _, arg := range v.Args {
			if isShortArray(arg) || isElement(arg) && isShortArray(arg.Args[0]) && loops.Of(v.Block) != nil {
				uses[arg.ID] = append(uses[arg.ID], v)
			}
		}
	}
	arrays := slices.DeleteFunc(slices.Clone(f.Blocks[0].Values), func(v *ir.Value) bool {
		return !isShortArray(v) || !isWorthPadding(v, uses)
	})
	return arrays[:min(len(arrays), maxPadded)]
}

func isPlainArray(v *ir.Value) bool {
	return v.Op == ir.OpAlloca && len(v.Args) == 0 && v.Elem.Kind == ir.Array && v.Meta(ir.UsedMeta) == nil
}

// isShortArray leaves out those that start as zeros, since the padding would too.
func isShortArray(v *ir.Value) bool {
	return isPlainArray(v) && v.Elem.Len >= leastPadded && numbersIn(v.Elem) < paddedNumbers && v.Meta(ir.DefinedMeta) == nil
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

func isElement(v *ir.Value) bool {
	return v.Op == ir.OpGEP && len(v.Args) >= 3 && v.Elem == v.Args[0].Elem && v.Args[1].IsZero()
}

// isWorthPadding is given, by ID, the uses of each array, and the uses in loops of each of their elements.
func isWorthPadding(array *ir.Value, uses [][]*ir.Value) bool {
	gain := 0
	for _, element := range uses[array.ID] {
		if !isElement(element) {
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
