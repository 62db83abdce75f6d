package ir

import (
	"math"
	"sort"
)

// ConstantStep tells whether v is its first operand, a pointer, cast or moved by a known number of bytes.
func (m *Module) ConstantStep(v *Value) (bytes int, ok bool) {
	if v.Type.Kind != Pointer {
		return 0, false
	}
	ok = v.Op == OpGEP
	if ok {
		bytes = m.WalkGEP(v, func(*Value, int) { ok = false })
	}
	return bytes, ok || v.Op == OpBitCast || v.Op == OpAddrSpaceCast
}

// StripOffsets follows a pointer back through a bounded number of constant steps.
func (m *Module) StripOffsets(pointer *Value) (base *Value, offset int) {
	for range maxLookBack {
		step, ok := m.ConstantStep(pointer)
		if !ok {
			break
		}
		pointer, offset = pointer.Arg(0), offset+step
	}
	return pointer, offset
}

// Misses tells whether base is an alloca of which a load or store at some offset has no byte, however wide pointers are.
func (m *Module) Misses(access, base *Value, offset int) bool {
	if base.Op != OpAlloca || len(base.Args) > 0 {
		return false
	}
	size, low := m.StoreSize(access.AccessedType()), int(int32(offset))
	return size > 0 && m.SizeOf(base.Elem) <= math.MaxInt32 && (low >= m.SizeOf(base.Elem) || low <= -size)
}

// MemberAt returns the last member of a struct, array or vector that begins at or before an offset.
// It is -1 if there is none.
func (l *Layout) MemberAt(t *Type, offset int) int {
	return sort.Search(t.NumMembers(), func(i int) bool { return l.OffsetOf(t, i) > offset }) - 1
}

// ConstantAt returns what a load of t gives at an offset into the constant c, or nil if that takes more
// than picking members and putting them together.
func (m *Module) ConstantAt(c *Value, offset int, t *Type) *Value {
	switch size := m.StoreSize(t); {
	case offset < 0 || offset+size > m.SizeOf(c.Type):
		return nil
	case c.Type == t && offset == 0:
		return c
	case c.IsZero() || size == 0:
		return m.Zero(t)
	case c.IsUndef():
		return m.Undef(t)
	case c.Op == OpConst && offset == 0 && c.Type.Bits == m.BitsOf(t):
		return m.reinterpret(c, t)
	case c.Op != OpAggregate && c.Op != OpBytes || !m.hasMemberOffsets(c.Type):
		return nil
	}
	i := m.MemberAt(c.Type, offset)
	if found := m.ConstantAt(m.Member(c, i), offset-m.OffsetOf(c.Type, i), t); found != nil {
		return found
	}
	if !m.hasMemberOffsets(t) {
		return nil
	}
	return m.constOf(t, func(i int) *Value { return m.ConstantAt(c, offset+m.OffsetOf(t, i), t.Member(i)) })
}

// hasMemberOffsets tells whether t has members that lie where OffsetOf says. Lanes of odd width do not.
func (l *Layout) hasMemberOffsets(t *Type) bool {
	return t.IsAggregate() || t.Kind == Vector && l.BitsOf(t.Elem) == 8*l.SizeOf(t.Elem)
}

// StringAt returns the C string that a pointer leads to, if that is known and cannot change.
func (m *Module) StringAt(pointer *Value) (text string, ok bool) {
	base, offset := m.StripOffsets(pointer)
	g := base.Global()
	if g == nil || g.Init == nil || !g.ReadOnly && g.Type.Space != ConstantSpace {
		return "", false
	}
	for bytes := []byte{}; ; {
		c := m.ConstantAt(g.Init, offset+len(bytes), m.I8)
		if c == nil || c.Bits == 0 {
			return string(bytes), c != nil
		}
		bytes = append(bytes, byte(c.Bits))
	}
}

// NewString adds a C string in constant memory.
func (m *Module) NewString(text string) *Value {
	bytes := m.ConstBytes(text + "\x00")
	g := m.NewGlobal(".str", bytes.Type, ConstantSpace)
	g.Init, g.ReadOnly, g.Linkage = bytes, true, "private"
	return g.Value
}

// Printf returns the declaration of OpenCL C's printf.
func (m *Module) Printf() *Function {
	return m.Declare("_Z6printfPU3AS2Kcz", m.FuncType(m.I32, []*Type{m.PointerType(ConstantSpace)}, true))
}
