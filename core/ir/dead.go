package ir

import "slices"

// RemoveDeadCode deletes the instructions that nothing with an effect depends on.
// A write to an alloca has an effect only if something live uses that alloca, or if it is seen to miss it, which
// the interpreter is to report.
func (f *Function) RemoveDeadCode() {
	live := ByValue[bool](f)
	var stack []*Value
	mark := func(v *Value) {
		if v.Block != nil && !live[v.ID] {
			live[v.ID], stack = true, append(stack, v)
		}
	}
	allocaOf, writes := ByValue[*Value](f), map[*Value][]*Value{}
	for v := range f.Instructions() {
		switch target := v.writeTarget(); {
		case v.Op == OpAlloca:
			allocaOf[v.ID] = v
		case v.Op == OpGEP || v.Op == OpBitCast || v.Op == OpAddrSpaceCast:
			if base := v.Args[0]; base.Block != nil {
				allocaOf[v.ID] = allocaOf[base.ID]
			}
		case target != nil && target.Block != nil && allocaOf[target.ID] != nil && !f.Module.storesOutside(v):
			writes[allocaOf[target.ID]] = append(writes[allocaOf[target.ID]], v)
		case v.HasEffects():
			mark(v)
		}
	}
	for len(stack) > 0 {
		v := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, arg := range v.Args {
			mark(arg)
		}
		if v.Op == OpAlloca {
			for _, write := range writes[v] {
				mark(write)
			}
		}
	}
	for _, b := range f.Blocks {
		b.Values = slices.DeleteFunc(b.Values, func(v *Value) bool { return !live[v.ID] })
	}
}

func (m *Module) storesOutside(v *Value) bool {
	if v.Op != OpStore {
		return false
	}
	base, offset := m.StripOffsets(v.Address())
	return offset != 0 && m.Misses(v, base, offset)
}

// writeTarget returns the pointer that v writes through, if that is its only effect.
func (v *Value) writeTarget() *Value {
	switch {
	case v.Op == OpStore && v.IsPlainAccess():
		return v.Args[1]
	case v.IsBlockOperation() && v.IsPlainAccess():
		return v.Args[0]
	case v.Intrinsic(LLVMPrefix) == "lifetime" && len(v.Args) > 1:
		return v.Args[len(v.Args)-2]
	}
	return nil
}
