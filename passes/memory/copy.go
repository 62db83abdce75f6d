package memory

import (
	"math/bits"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// maxUnrolled is the most chunks that a block operation moves without a loop.
const maxUnrolled = 16

// sidesOf describes the write of a block operation, and then the read if it has one.
// Both get the alignment that they and the length have in common.
func (fn *function) sidesOf(v *ir.Value) []access {
	_, multiple := flow.FactorOut(v.Args[2])
	if v.Args[2].Op == ir.OpConst {
		multiple = int(v.Args[2].Bits)
	}
	align := ir.AlignAt(ir.WidestAccess, multiple)
	var sides []access
	for i, arg := range v.Args[:2] {
		if arg.Type.Kind != ir.Pointer {
			break
		}
		at := fn.pointerOf(arg)
		align = ir.AlignAt(align, fn.alignmentOf(at, v.CallAttrs().AttrsOf(i).Align()))
		sides = append(sides, access{at: at, writes: i == 0, volatile: !v.Args[3].IsZero(), pos: v.Pos})
	}
	for i := range sides {
		sides[i].align = align
	}
	return sides
}

// chunkType returns what to move at a time: lanes like the widest of either side, as many as alignment allows.
func (fn *function) chunkType(sides []access) *ir.Type {
	lane, size := fn.I8, sides[0].align
	for _, a := range sides {
		for _, o := range fn.targets(a) {
			if o.element.Scalar().Bits > lane.Bits {
				lane = o.element.Scalar()
			}
		}
	}
	if lane.Bits > 8*size {
		return fn.IntType(8 * size)
	}
	return fn.world.vectorOf(min(8*size/lane.Bits, 4), lane)
}

func (fn *function) blockOperation(v *ir.Value) {
	sides := fn.sidesOf(v)
	t := fn.chunkType(sides)
	size := fn.StoreSize(t)
	chunk := func(side access, i *ir.Value) access {
		side.t, side.align, side.at = t, size, fn.advance(side.at, i, size)
		return side
	}
	var fetch func(i *ir.Value) *ir.Value
	if len(sides) == 1 {
		const onePerByte = 0x0101010101010101
		word := fn.IntType(t.Scalar().Bits)
		lane := fn.Binary(ir.OpMul, fn.Resize(ir.OpZExt, v.Args[1], word), fn.ConstBits(word, onePerByte))
		fill := fn.Splat(t, fn.Cast(ir.OpBitCast, lane, t.Scalar()))
		fetch = func(*ir.Value) *ir.Value { return fill }
	} else {
		fetch = func(i *ir.Value) *ir.Value { return fn.read(chunk(sides[1], i)) }
	}

	count := fn.BinaryInt(ir.OpLShr, fn.Resize(ir.OpZExt, v.Args[2], fn.I32), bits.TrailingZeros(uint(size)))
	if count.Op == ir.OpConst && count.Bits <= maxUnrolled {
		values := make([]*ir.Value, count.Bits) // all are read first, as the sides of a memmove may overlap
		for i := range values {
			values[i] = fetch(fn.Int32(i))
		}
		for i, value := range values {
			fn.write(chunk(sides[0], fn.Int32(i)), value)
		}
		return
	}
	backwards := fn.Bool(false)
	if v.Intrinsic(ir.LLVMPrefix) == "memmove" {
		backwards = fn.compare(ir.UGT, sides[0].at, sides[1].at)
	}
	fn.For(count, func(i *ir.Value) {
		if !backwards.IsZero() {
			i = fn.Select(backwards, fn.Binary(ir.OpAdd, count, fn.Not(i)), i)
		}
		fn.write(chunk(sides[0], i), fetch(i))
	})
}

// advance returns p moved by i steps of a size.
func (fn *function) advance(p *pointer, i *ir.Value, size int) *pointer {
	if i.Op == ir.OpConst {
		return p.plus(i.Int() * size)
	}
	moved, steps := *p, flow.Progression{Step: size}
	moved.Offset, moved.Low = p.Offset.Plus(steps), p.Low.Plus(steps)
	moved.index = fn.Binary(ir.OpAdd, fn.scaled(p, moved.Offset.Step), fn.BinaryInt(ir.OpMul, i, size/moved.Offset.Step))
	return &moved
}
