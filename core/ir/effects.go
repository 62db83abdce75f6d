package ir

import "strings"

// Effects are what an instruction does besides computing its result from its operands.
type Effects uint8

// The effects.
const (
	// Reads and Writes are of the memory that the operands point to, or with Anything of all that can be reached.
	Reads Effects = 1 << iota
	Writes
	Anything
	// Orders makes the writes of other work-items visible, or those of this one to them.
	Orders
	// Convergent depends on which work-items run it together, so it cannot move across a branch or be duplicated.
	Convergent
	// Traps is undefined for some operands, so it must not run where the source would not.
	Traps
	// Stays is seen from outside, or decides where control goes.
	Stays

	unknownEffects = Reads | Writes | Anything | Orders | Traps | Stays
)

// Effects returns what an instruction may do.
func (v *Value) Effects() Effects {
	effects := ops[v.Op].effects
	switch {
	case v.Op == OpCall:
		return v.callEffects()
	case v.Op.IsDivision():
		if divisor, known := v.Arg(1).SplatInt(); known && divisor != 0 && divisor != -1 {
			return 0
		}
	case v.Order != NotAtomic:
		return effects | Reads | Writes | Orders | Stays
	case v.Flags&Volatile != 0:
		return effects | Stays
	}
	return effects
}

// HasEffects tells whether an instruction must stay even if nothing uses its result.
func (v *Value) HasEffects() bool { return v.Effects()&(Writes|Orders|Stays) != 0 }

// instructionEffects has those of SPIR-V's instructions that are not pure, by the start of the name.
var instructionEffects = [...]struct {
	prefix  string
	effects Effects
}{
	{"Atomic", Reads | Writes | Orders | Traps | Stays},
	{"ControlBarrier", Orders | Convergent | Stays},
	{"MemoryBarrier", Orders | Stays},
	{"GroupAsyncCopy", unknownEffects | Convergent},
	{"GroupWaitEvents", unknownEffects | Convergent},
	{"Group", Convergent | Stays},
	{"Subgroup", unknownEffects | Convergent},
	// No pointer leads into an image, except one that the host made of a buffer, which a kernel may not mix.
	{"Image", Traps | Stays},
	{"SampledImage", Stays},
}

func (v *Value) callEffects() Effects {
	f := v.Callee()
	switch {
	case f == nil:
		return unknownEffects | Convergent
	case f.IsPure():
		return f.pureEffects()
	case v.IsBlockOperation() && v.IsPlainAccess():
		return Reads | Writes | Traps
	case v.Intrinsic(LLVMPrefix) == "lifetime":
		return Writes
	}
	name := v.Intrinsic(CorePrefix)
	for _, row := range instructionEffects {
		if strings.HasPrefix(name, row.prefix) {
			return row.effects
		}
	}
	if f.FuncAttrs.Has("convergent") || !f.IsDeclaration() {
		return unknownEffects | Convergent
	}
	return unknownEffects
}

// pureEffects are those of a call to a pure function. Outside its domain, a math instruction of SPIR-V only
// gives an undefined value.
func (f *Function) pureEffects() Effects {
	switch name := f.Name; {
	case f.FuncAttrs.Has("convergent"):
		return Convergent | Traps
	case f.FuncAttrs.Has("speculatable"),
		strings.HasPrefix(name, "spirv.") && !strings.Contains(name, "Image") && !strings.Contains(name, "ConvertFTo"):
		return 0
	}
	return Traps
}

// IsPure tells whether f does nothing but compute its result from its arguments.
func (f *Function) IsPure() bool {
	memory := f.FuncAttrs.Find("memory")
	touchesNothing := memory != nil && memory.Arg == "none" || f.FuncAttrs.Has("readnone")
	return touchesNothing && (f.IsDeclaration() || f.FuncAttrs.Has("speculatable"))
}

// Address returns the pointer that a load, a store or an atomic goes through, or nil.
func (v *Value) Address() *Value {
	switch {
	case v.Op == OpStore:
		return v.Args[1]
	case v.Op == OpLoad, v.Op == OpCmpXchg, v.Op == OpAtomicRMW, v.IsAtomicCall():
		return v.Args[0]
	}
	return nil
}

// AccessedType returns the type that goes through [Value.Address].
func (v *Value) AccessedType() *Type {
	switch {
	case v.Op == OpStore:
		return v.Args[0].Type
	case v.Op == OpCmpXchg:
		return v.Args[1].Type
	case v.Type.Kind == Void: // the value is the last operand of an atomic store
		return v.Args[len(v.Args)-2].Type
	}
	return v.Type
}

// IsAtomicCall tells whether v calls one of SPIR-V's atomics, whose operands begin with a pointer, a scope and
// memory semantics.
func (v *Value) IsAtomicCall() bool {
	return strings.HasPrefix(v.Intrinsic(CorePrefix), "Atomic") && len(v.CallArgs()) >= 3 &&
		v.Args[0].Type.Kind == Pointer
}
