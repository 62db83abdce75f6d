package ir

import "strconv"

// LLVMPrefix begins the names of LLVM's own intrinsics. See [Value.Intrinsic].
const LLVMPrefix = "llvm."

// IsPlainAccess tells whether a load, store, memcpy, memmove or memset is neither volatile nor atomic.
func (v *Value) IsPlainAccess() bool {
	if v.Op == OpCall {
		args := v.CallArgs()
		return len(args) == 4 && args[3].IsZero()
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
