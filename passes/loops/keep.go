package loops

import (
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// maxCells bounds the registers that a loop spends on memory, and keeps the pass linear.
const maxCells = 16

// A cell is memory that a loop reaches at one address throughout, and that nothing else in it writes.
type cell struct {
	// sure is an access that runs whenever the loop is entered.
	sure     *ir.Value
	accesses []*ir.Value
	// storesLast says that the loop is sure to store there, and that nothing else in it would see that.
	storesLast bool
}

// keepCells holds the cells of innermost loops in variables, and tells whether it found any.
func (h *hoister) keepCells(f *ir.Function) bool {
	var variables []*flow.Variable
	results := map[*ir.Value]*ir.Value{}
	for _, l := range h.Loops {
		var ends []*ir.Block
		for _, c := range h.cellsOf(l) {
			if c.storesLast && ends == nil {
				ends = h.ownExits(l)
			}
			variables = append(variables, c.keep(h.Entry(l), either(c.storesLast, ends, nil), results))
		}
	}
	if variables == nil {
		return false
	}
	flow.Order(f)
	flow.BuildSSA(f, variables)
	f.Rewrite(func(_ *ir.Builder, v *ir.Value) *ir.Value {
		result, isReplaced := results[v]
		return either(isReplaced, result, v)
	})
	return true
}

// keep returns a variable that is loaded at the entry, stored at the ends, and stands for the loads between. It
// notes what replaces each access, which for a store that goes is nil.
func (c cell) keep(entry *ir.Block, ends []*ir.Block, results map[*ir.Value]*ir.Value) *flow.Variable {
	b, address, align := ir.NewBuilder(entry.Func), c.sure.Address(), c.sure.Align
	variable := &flow.Variable{Type: c.sure.AccessedType(), Like: c.sure}
	assign := func(in *ir.Block, value *ir.Value) {
		variable.Defs = append(variable.Defs, flow.Def{Block: in, Value: value})
	}
	read := func(in *ir.Block) *ir.Value {
		if latest := variable.Defs[len(variable.Defs)-1]; latest.Block == in {
			return latest.Value
		}
		return variable.ReadIn(in)
	}
	b.Pos = c.sure.Pos
	b.AtEnd(entry, func() { assign(entry, b.Load(variable.Type, address, align)) })
	for _, v := range c.accesses {
		if isLoad(v) {
			results[v] = read(v.Block)
			continue
		}
		assign(v.Block, v.Args[0])
		if c.storesLast {
			results[v] = nil
		}
	}
	for _, end := range ends {
		b.AtEnd(end, func() { b.Store(read(end), address, align) })
	}
	return variable
}

// cellsOf returns those of an innermost loop that it loads from or can leave to be stored after it.
func (h *hoister) cellsOf(l *flow.Loop) (cells []cell) {
	if l.HasInner || h.written[l] == 0 {
		return nil
	}
	var touching, candidates []*ir.Value
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			if h.aliases.Read(v)|h.aliases.Written(v) == 0 {
				continue
			}
			touching = append(touching, v)
			if isTransfer(v) && !h.Computes(l, v.Address()) && h.aliases.Reach(v.Address())&h.written[l] != 0 && h.isSure(l, b) &&
				len(candidates) < maxCells && !slices.ContainsFunc(candidates, func(other *ir.Value) bool { return isSamePlace(v, other) }) {
				candidates = append(candidates, v)
			}
		}
	}
	for _, v := range candidates {
		if c := h.cellAt(l, v, touching); c.storesLast || slices.ContainsFunc(c.accesses, isLoad) {
			cells = append(cells, c)
		}
	}
	return cells
}

// cellAt returns the zero cell if another of the instructions that touch memory may write what v reaches.
func (h *hoister) cellAt(l *flow.Loop, v *ir.Value, touching []*ir.Value) cell {
	m, region := l.Header.Func.Module, h.aliases.Reach(v.Address())
	c, span, isSeen := cell{sure: v}, flow.SpanOf(m, v), false
	for _, other := range touching {
		switch {
		case isTransfer(other) && isSamePlace(v, other):
			c.accesses = append(c.accesses, other)
			c.storesLast = c.storesLast || other.Op == ir.OpStore && h.isSure(l, other.Block)
		case isTransfer(other) && flow.SpanOf(m, other).Apart(span):
		case h.aliases.Written(other)&region != 0:
			return cell{}
		default:
			isSeen = isSeen || h.aliases.Read(other)&region != 0
		}
	}
	c.storesLast = c.storesLast && !isSeen
	return c
}

func isLoad(v *ir.Value) bool { return v.Op == ir.OpLoad }

// isTransfer tells whether v plainly loads or stores numbers.
func isTransfer(v *ir.Value) bool {
	if !isAccess(v) || !v.IsPlainAccess() {
		return false
	}
	kind := v.AccessedType().Scalar().Kind
	return kind == ir.Int || kind == ir.Float
}

func isSamePlace(x, y *ir.Value) bool {
	m := x.Block.Func.Module
	return x.AccessedType() == y.AccessedType() && flow.SpanOf(m, x) == flow.SpanOf(m, y)
}

// ownExits leads the edges out of a loop through new blocks, and returns those.
func (h *hoister) ownExits(l *flow.Loop) (ends []*ir.Block) {
	inLoop := func(from *ir.Block) bool { return h.Holds(l, from) }
	for _, from := range exits(h.Forest, l) {
		for i := range from.Succs() {
			if to := from.Succs()[i]; !inLoop(to) && !slices.Contains(ends, to) {
				ends = append(ends, gatherEdges(to, "exit", h.Forest, inLoop))
			}
		}
	}
	return ends
}
