package memory

import (
	"slices"

	"ll2spv/core/ir"
)

// A storage is what holds one or more objects in the output.
type storage struct {
	// The main view serves all accesses, unless this is a buffer that may have others.
	view
	// others is nil if there can be none. It has those that accesses took so far, the main one too.
	others  map[*ir.Type]view
	written bool
}

// A view is a variable that shows memory as an array.
type view struct {
	variable *ir.Value
	// element is what variable is an array of, perhaps in rows. It is nil if variable is a struct.
	element *ir.Type
}

func newStorage(variable *ir.Value, element *ir.Type, accesses []access) *storage {
	return &storage{view: view{variable, element}, written: slices.ContainsFunc(accesses, func(a access) bool { return a.writes })}
}

// newBuffer returns the storage of a bound variable, which the host gives the length of.
func (w *world) newBuffer(g *ir.Global, element *ir.Type, accesses []access) *storage {
	s := newStorage(g.Value, element, accesses)
	g.Elem, g.ReadOnly = w.ArrayType(0, element), !s.written
	// A write that the device has no type for changes part of a word, which all accesses must then reckon with.
	lacksType := func(a access) bool { return a.writes && !w.OffersInt(8*min(w.grain(a), wordSize)) }
	if w.Offers(ir.Views) && !slices.ContainsFunc(accesses, lacksType) {
		s.others = map[*ir.Type]view{}
	}
	return s
}

// viewFor returns the view that an access goes through.
func (w *world) viewFor(s *storage, a access) view {
	if s.others == nil {
		return s.view
	}
	element := w.carrier(a)
	if element.Lanes() == 3 && a.padded && !s.written { // a driver tests the bounds of four lanes faster
		element = w.VectorType(4, element.Elem)
	}
	if !w.offers(element) {
		element = w.I32
	}
	if _, exists := s.others[element]; !exists {
		s.others[element] = view{View(w.Module, s.variable.Global(), element).Value, element}
	}
	return s.others[element]
}

// View returns a variable at a buffer's binding that is an array of some element. The buffer's own goes if no access
// takes it.
func View(m *ir.Module, buffer *ir.Global, element *ir.Type) *ir.Global {
	t, name := m.ArrayType(0, element), buffer.Name+"."+element.Suffix()
	for _, v := range [...]*ir.Value{buffer.Value, m.Lookup(name)} {
		if v != nil && v.Elem == t && v.Meta(ir.BindingMeta) == buffer.Meta(ir.BindingMeta) {
			return v.Global()
		}
	}
	g := m.NewGlobal(name, t, buffer.Type.Space)
	g.Pos, g.ReadOnly, g.Notes = buffer.Pos, buffer.ReadOnly, buffer.Notes
	return g
}

// markViews says of the views of a buffer that is written that they are one memory.
func (s *storage) markViews() {
	if !s.written || len(s.others) < 2 {
		return
	}
	s.variable.SetMeta(ir.AliasedMeta, ir.Tuple())
	for _, other := range s.others {
		other.variable.SetMeta(ir.AliasedMeta, ir.Tuple())
	}
}
