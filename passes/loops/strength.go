package loops

import (
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// maxCursors bounds the registers that a loop spends on indices.
const maxCursors = 8

// The degrees of a value as a polynomial in the number of the iteration.
const invariant, linear, irregular = 0, 1, 2

// A recurrence is a value that begins at start, and grows by step in each iteration.
type recurrence struct{ start, step *ir.Value }

type reducer struct {
	*ir.Builder
	forest  *flow.Forest
	loop    *flow.Loop
	degrees map[*ir.Value]int
}

// A cursor is an index that grows evenly, times the power of two that makes bytes of it.
type cursor struct {
	index *ir.Value
	shift int
}

// ReduceStrength gives an index such as i * n + j a variable of its own, which an innermost loop only adds to.
// That counts bytes, so the shift back to elements cancels the one by which a driver finds the address.
func ReduceStrength(f *ir.Function) {
	if !f.Module.Offers(ir.FreeLoops) {
		return
	}
	forest := prepare(f)
	if forest == nil {
		return
	}
	// offsets has, for each getelementptr that changes, the variable of its cursor.
	offsets := map[*ir.Value]*ir.Value{}
	for _, l := range forest.Loops {
		if !l.HasInner && !slices.ContainsFunc(l.Blocks, forest.Reentered) {
			reducer{ir.NewBuilder(f), forest, l, map[*ir.Value]int{}}.reduce(offsets)
		}
	}
	if len(offsets) == 0 {
		return
	}
	f.Rewrite(func(b *ir.Builder, v *ir.Value) *ir.Value {
		if offset := offsets[v]; offset != nil {
			c, constant := cursorOf(b.Module, v)
			v.Args[2] = b.BinaryInt(ir.OpAShr, b.BinaryInt(ir.OpAdd, offset, constant<<c.shift), c.shift)
		}
		return v
	})
}

func (r reducer) reduce(offsets map[*ir.Value]*ir.Value) {
	var regular, accesses []*ir.Value
	variables := map[cursor]*ir.Value{}
	for _, b := range r.loop.Blocks {
		for _, v := range b.Values {
			r.degrees[v] = r.classify(v)
			if r.degrees[v] != irregular {
				regular = append(regular, v)
			} else if c, _ := cursorOf(r.Module, v); c.index != nil && r.degree(c.index) == linear &&
				(c.shift > 0 || c.index.Op != ir.OpPhi) {
				accesses, variables[c] = append(accesses, v), nil
			}
		}
	}
	if len(variables) == 0 || len(variables) > maxCursors {
		return
	}
	r.Pos = accesses[0].Pos
	known := map[*ir.Value]recurrence{}
	r.AtEnd(r.forest.Entry(r.loop), func() {
		for _, v := range regular { // of which dce removes what no index needs
			known[v] = r.derive(v, known)
		}
	})
	for _, v := range accesses {
		c, _ := cursorOf(r.Module, v)
		if variables[c] == nil {
			variables[c] = r.variable(known[c.index], c.shift)
		}
		offsets[v] = variables[c]
	}
}

// cursorOf takes apart the index of an element of a variable, whose bytes 31 bits can count. Of other values it
// returns the zero cursor.
func cursorOf(m *ir.Module, v *ir.Value) (c cursor, constant int) {
	if v.Op != ir.OpGEP || len(v.Args) != 3 || v.Args[0].Op != ir.OpGlobal || v.Elem.Kind != ir.Array ||
		!v.Args[1].IsZero() || v.Args[2].Type != m.I32 {
		return c, 0
	}
	index, constant := lessConstant(v.Args[2])
	return cursor{index, log2(ir.AlignAt(ir.WidestAccess, m.SizeOf(v.Elem.Elem)))}, constant
}

func (r reducer) degree(v *ir.Value) int {
	if !r.forest.Computes(r.loop, v) {
		return invariant
	}
	return r.degrees[v]
}

func (r reducer) classify(v *ir.Value) int {
	if v.Type.Kind != ir.Int {
		return irregular
	}
	switch v.Op {
	case ir.OpPhi:
		if v.Block == r.loop.Header && stepOf(r.forest, r.loop, v) != nil {
			return linear
		}
	case ir.OpAdd, ir.OpSub:
		return max(r.degree(v.Arg(0)), r.degree(v.Arg(1)))
	case ir.OpMul:
		return min(r.degree(v.Arg(0))+r.degree(v.Arg(1)), irregular)
	case ir.OpShl:
		if v.Arg(1).IsConst() {
			return r.degree(v.Arg(0))
		}
	}
	return irregular
}

// stepOf returns the value from outside the loop that each iteration adds to a phi, or nil.
func stepOf(forest *flow.Forest, l *flow.Loop, phi *ir.Value) *ir.Value {
	next := incoming(phi, l.Latches[0])
	if next.Op != ir.OpAdd {
		return nil
	}
	for i := range next.Args {
		if step := next.Arg(1 - i); next.Arg(i) == phi && !forest.Computes(l, step) {
			return step
		}
	}
	return nil
}

func incoming(phi *ir.Value, from *ir.Block) *ir.Value {
	return phi.Arg(slices.Index(phi.Targets, from))
}

func (r reducer) derive(v *ir.Value, known map[*ir.Value]recurrence) recurrence {
	if v.Op == ir.OpPhi {
		return recurrence{incoming(v, r.forest.Entry(r.loop)), stepOf(r.forest, r.loop, v)}
	}
	operand := func(i int) recurrence {
		if found, ok := known[v.Arg(i)]; ok {
			return found
		}
		return recurrence{v.Arg(i), r.Zero(v.Type)}
	}
	x, y := operand(0), operand(1)
	start := r.Binary(v.Op, x.start, y.start)
	switch {
	case v.Op == ir.OpAdd || v.Op == ir.OpSub:
		return recurrence{start, r.Binary(v.Op, x.step, y.step)}
	case r.degree(v.Arg(1)) == linear:
		return recurrence{start, r.Binary(v.Op, x.start, y.step)}
	}
	return recurrence{start, r.Binary(v.Op, x.step, y.start)}
}

func (r reducer) variable(of recurrence, shift int) *ir.Value {
	phi, entry, latch := r.Make(ir.OpPhi, r.I32), r.forest.Entry(r.loop), r.loop.Latches[0]
	phi.Name = "offset"
	r.loop.Header.Prepend([]*ir.Value{phi})
	r.AtEnd(entry, func() {
		phi.AddIncoming(r.BinaryInt(ir.OpShl, of.start, shift), entry)
		of.step = r.BinaryInt(ir.OpShl, of.step, shift)
	})
	r.AtEnd(latch, func() { phi.AddIncoming(r.Binary(ir.OpAdd, phi, of.step), latch) })
	return phi
}
