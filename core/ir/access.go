package ir

import (
	"slices"
	"strconv"
	"strings"
)

// LLVMPrefix begins the names of LLVM's own intrinsics. See [Value.Intrinsic].
const LLVMPrefix = "llvm."

// IntrinsicName returns the name of one of LLVM's intrinsics without its prefix, its types and the word
// "experimental", which LLVM drops in time: "vector.reduce.add". It is "" for any other symbol.
func IntrinsicName(symbol string) string {
	name, ok := strings.CutPrefix(symbol, LLVMPrefix)
	if !ok {
		return ""
	}
	words := strings.Split(name, ".")
	if end := slices.IndexFunc(words, isTypeWord); end > 0 {
		words = words[:end]
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "experimental" || word == "v2" }), ".")
}

// isTypeWord tells whether a part of an intrinsic's name spells a type, as i32, v4f32, p0 and sl_i32i1s do.
func isTypeWord(word string) bool {
	const digits = "0123456789"
	switch start := max(strings.IndexAny(word, digits), 0); word[:start] {
	case "i", "f", "bf", "ppcf":
		return strings.Trim(word[start:], digits) == ""
	case "p", "v", "nxv", "a":
		return word != "v2"
	}
	return word == "void" || word == "t" || strings.HasPrefix(word, "sl_") || strings.HasPrefix(word, "s_")
}

// IsBlockOperation tells whether v is a memcpy, memmove or memset, with the operands (to, from or byte,
// length, volatile).
func (v *Value) IsBlockOperation() bool {
	name := v.Intrinsic(LLVMPrefix)
	if name != "memcpy" && name != "memmove" && name != "memset" || len(v.CallArgs()) != 4 {
		return false
	}
	source := v.Args[1].Type
	return v.Args[0].Type.Kind == Pointer && v.Args[2].Type.Kind == Int &&
		(name == "memset" && source.Kind == Int && source.Bits == 8 || name != "memset" && source.Kind == Pointer)
}

// IsPlainAccess tells whether a load, store or block operation is neither volatile nor atomic.
func (v *Value) IsPlainAccess() bool {
	if v.Op == OpCall {
		return v.Args[3].IsZero()
	}
	return v.Flags&Volatile == 0 && v.Order == NotAtomic
}

// Align returns the alignment that a pointer's attributes promise, which is at least 1.
func (as Attrs) Align() int {
	if attr := as.Find("align"); attr != nil {
		if n, err := strconv.Atoi(attr.Arg); err == nil && n > 0 {
			return n
		}
	}
	return 1
}

// IsCheckedCast matches to_global and its like, which give null for a pointer into another space.
func (v *Value) IsCheckedCast() bool {
	return v.Type.Kind == Pointer && v.Intrinsic(CorePrefix) == "GenericCastToPtrExplicit" &&
		len(v.CallArgs()) == 2 && v.Args[0].Type.Kind == Pointer
}

// WidestAccess is the most bytes that a GPU moves at once.
const WidestAccess = 16
