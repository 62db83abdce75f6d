package passes

import "ll2spv/core/ir"

// hideOverruns passes through a variable each constant index that is outside its array, as in the copies of a loop
// that a right program never runs. SPIR-V minds one only if it runs, but GLSL and naga refuse it.
func hideOverruns(f *ir.Function) {
	var variables []*ir.Value
	f.Rewrite(func(b *ir.Builder, v *ir.Value) *ir.Value {
		if v.Op != ir.OpGEP {
			return v
		}
		for i, t := 2, v.Elem; i < len(v.Args) && t.Kind == ir.Array; i, t = i+1, t.Elem {
			if index := v.Args[i]; index.Op == ir.OpConst && t.Len > 0 && index.Bits >= uint64(t.Len) {
				variable := b.Make(ir.OpAlloca, b.Ptr)
				variable.Elem, variable.Name, variables = index.Type, "outside", append(variables, variable)
				b.Store(index, variable, 0)
				v.Args[i] = b.Load(index.Type, variable, 0)
			}
		}
		return v
	})
	f.Blocks[0].Prepend(variables)
}
