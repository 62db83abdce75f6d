package ir

// Fold returns a constant or an existing value that equals the instruction v, or nil.
// It makes no instruction and leaves v as it is.
func (m *Module) Fold(v *Value) *Value {
	if v.Type.Kind != Int || v.Type.Bits > 64 || len(v.Args) == 0 {
		return nil
	}
	x := v.Args[0]
	switch {
	case v.Op == OpZExt && x.Op == OpConst, v.Op == OpTrunc && x.Op == OpConst:
		return m.ConstBits(v.Type, x.Bits)
	case v.Op == OpSExt && x.Op == OpConst:
		return m.ConstInt(v.Type, x.Int())
	}
	return nil
}
