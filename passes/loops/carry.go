package loops

import (
	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// CarryLoads keeps what an iteration loads for the next one, if that would load it again, as with a[i] and a[i + 1].
// It leaves vectors of over two lanes, which lavapipe 22 may carry wrong round a divergent loop.
func CarryLoads(f *ir.Function) {
	forest := prepare(f)
	if forest == nil {
		return
	}
	h, b := newHoister(f, forest), ir.NewBuilder(f)
	replaced := 0
	for _, l := range forest.Loops {
		if !l.HasInner {
			replaced += h.carry(b, l)
		}
	}
	if replaced > 0 {
		f.Rewrite(func(_ *ir.Builder, v *ir.Value) *ir.Value { return v }) // which drops those loads
	}
}

func (h *hoister) carry(b *ir.Builder, l *flow.Loop) (replaced int) {
	var loads []*ir.Value
	byAddress := map[flow.Address]*ir.Value{}
	for _, block := range l.Blocks {
		for _, v := range block.Values {
			if isLoad(v) && isTransfer(v) && v.Type.Lanes() <= 2 && h.isSure(l, block) && h.aliases.Read(v)&h.written[l] == 0 {
				loads, byAddress[flow.AddressOf(b.Module, v.Args[0])] = append(loads, v), v
			}
		}
	}
	if len(loads) < 2 {
		return 0
	}
	const maxDepth = 5
	entry, latch := h.Entry(l), l.Latches[0]
	for _, load := range loads {
		b.Block, b.Pos = b.Func.NewBlock(""), load.Pos // which is no part of the function
		next := h.comingFrom(b, latch, l, load.Args[0], maxDepth)
		if next == nil {
			continue
		}
		if source := byAddress[flow.AddressOf(b.Module, next)]; source != nil && source != load && source.Type == load.Type {
			phi := b.Make(ir.OpPhi, load.Type)
			phi.Name = load.Name
			l.Header.Prepend([]*ir.Value{phi})
			b.AtEnd(entry, func() {
				phi.AddIncoming(b.Load(load.Type, h.comingFrom(b, entry, l, load.Args[0], maxDepth), load.Align), entry)
			})
			phi.AddIncoming(source, latch)
			load.ReplaceWith(phi)
			replaced++
		}
	}
	return replaced
}

// comingFrom builds what an address is in the iteration that a block leads into, or returns nil.
func (h *hoister) comingFrom(b *ir.Builder, from *ir.Block, l *flow.Loop, v *ir.Value, depth int) *ir.Value {
	switch {
	case !h.Computes(l, v):
		return v
	case v.Op == ir.OpPhi && v.Block == l.Header:
		return incoming(v, from)
	case depth == 0 || v.Effects() != 0 || v.Op != ir.OpGEP && !v.Op.IsBinary() && !v.Op.IsCast():
		return nil
	}
	twin := b.Copy(v, v.Type, v.Args...)
	for i, arg := range v.Args {
		twin.Args[i] = h.comingFrom(b, from, l, arg, depth-1)
		if twin.Args[i] == nil {
			return nil
		}
	}
	return b.Build(twin)
}
