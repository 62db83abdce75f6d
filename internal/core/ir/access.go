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

// MemCopy builds a call to llvm.memcpy.
func (b *Builder) MemCopy(to, from *Value, size, align int) {
	name := to.Type.appendSuffix([]byte(LLVMPrefix + "memcpy."))
	name = append(from.Type.appendSuffix(append(name, '.')), ".i64"...)
	signature := b.FuncType(b.Void, []*Type{to.Type, from.Type, b.I64, b.I1}, false)
	callee := b.Lookup(string(name))
	if callee == nil || callee.Elem != signature {
		callee = b.NewFunction(string(name), signature).Value
	}
	aligned := Attrs{{Name: "align", Arg: strconv.Itoa(align)}}
	call := b.Call(callee.Function(), to, from, b.ConstInt(b.I64, size), b.Bool(false))
	call.Aux = &CallAttrs{ParamAttrs: []Attrs{aligned, aligned}}
}
