package loops

import (
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
	"ll2spv/passes/memory"
)

// A stream is the loads of a loop from one buffer by one variable of reduce-strength, which counts bytes.
type stream struct {
	buffer *ir.Global
	ramp   // whose constant leads to the lowest byte of a round
	// extend is what makes words of narrower elements, which keep their types only in memory.
	extend ir.Op
	// loads has each, or its extension, with the constant that it adds to the variable.
	loads map[*ir.Value]int
	// A round reads every byte of some chunks, which follow each other.
	chunks, chunkSize int
	// aligned says that the chunks are elements of a wider view, and elements has those of a round, by constant.
	aligned  *ir.Value
	elements map[int]*ir.Value
}

// bufferOf returns the buffer that v loads an element of, or nil.
func bufferOf(v *ir.Value) *ir.Global {
	if v.Op != ir.OpLoad || !v.IsPlainAccess() {
		return nil
	}
	address := v.Args[0]
	if c, _ := cursorOf(v.Block.Func.Module, address); c.index == nil || address.Args[0].Meta(ir.BindingMeta) == nil ||
		address.Elem != address.Args[0].Elem || address.Elem.Elem != v.Type || address.Elem.Len != 0 {
		return nil
	}
	return address.Args[0].Global()
}

// offsetOf returns the bytes into its buffer at which a load is, or else the zero ramp.
func offsetOf(l *flow.Loop, load *ir.Value) ramp {
	switch index, size := load.Args[0].Args[2], load.Block.Func.Module.SizeOf(load.Type); {
	case size == 1:
		return rampOf(l, index)
	case index.Op == ir.OpAShr && index.Args[1].IsInt(log2(size)):
		return rampOf(l, index.Args[0])
	}
	return ramp{}
}

// findStreams returns those that each iteration reads, that none writes, and that may be aligned.
func (b *batcher) findStreams(l *flow.Loop, copies int) (streams []*stream) {
	const maxDepth = 6
	for _, block := range l.Blocks {
		for _, v := range block.Values {
			own := b.streamOf(l, v)
			if own == nil {
				continue
			}
			if i := slices.IndexFunc(streams, own.isKin); i >= 0 {
				streams[i].loads[v] = own.plus
			} else {
				streams = append(streams, own)
			}
		}
	}
	for _, s := range streams {
		s.cut(copies, b.SizeOf(s.buffer.Elem.Elem))
		s.aligned = b.isMultiple(incoming(s.phi, b.forest.Entry(l)), s.plus, s.chunkSize, maxDepth)
	}
	return slices.DeleteFunc(streams, func(s *stream) bool {
		return s.chunks == 0 || s.aligned.IsZero() || b.aliases.Reach(s.buffer.Value)&b.written[l] != 0
	})
}

// streamOf returns a stream of one load that could be part of a wider one, or nil.
func (b *batcher) streamOf(l *flow.Loop, v *ir.Value) *stream {
	load, extend, types := v, ir.OpInvalid, []*ir.Type{b.I32, b.Float, b.VectorType(2, b.I32), b.VectorType(2, b.Float)}
	if (v.Op == ir.OpZExt || v.Op == ir.OpSExt) && v.Type == b.I32 {
		load, extend, types = v.Args[0], v.Op, []*ir.Type{b.I8, b.I16}
	}
	buffer := bufferOf(load)
	if buffer == nil || !buffer.ReadOnly || !b.Offers(ir.Views) || !slices.Contains(types, load.Type) ||
		!b.forest.Computes(l, load) || !b.forest.Dominates(load.Block, l.Latches[0]) {
		return nil
	}
	offset := offsetOf(l, load)
	return either(offset.phi == nil, nil, &stream{buffer: buffer, ramp: offset, extend: extend, loads: map[*ir.Value]int{v: offset.plus}})
}

func (s *stream) isKin(other *stream) bool {
	return s.buffer == other.buffer && s.phi == other.phi && s.extend == other.extend
}

// cut finds the chunks: as many as lie, without a gap, at the start of what a round reads.
func (s *stream) cut(copies, size int) {
	read := map[int]bool{}
	for _, plus := range s.loads {
		for i := range copies {
			read[plus+i*s.step], s.plus = true, min(s.plus, plus+i*s.step)
		}
	}
	s.chunkSize = ir.AlignAt(ir.WidestAccess, copies*s.step)
	length := 0
	for read[s.plus+length] {
		length += size
	}
	if s.chunkSize > max(size, 2) {
		s.chunks = length / s.chunkSize
	}
}

// isMultiple builds a condition that holds only if a power of two divides v plus a constant. It avoids what
// varies among work-items, for which a GPU would do the loads in both ways.
func (b *batcher) isMultiple(v *ir.Value, plus, power, depth int) *ir.Value {
	rest, holds := b.residue(v, power, depth)
	low := b.BinaryInt(ir.OpAnd, b.BinaryInt(ir.OpAdd, rest, plus), power-1)
	return b.Binary(ir.OpAnd, holds, b.Compare(ir.EQ, low, b.Int32(0)))
}

// residue builds a number that equals v modulo a power of two if a condition holds.
func (b *batcher) residue(v *ir.Value, power, depth int) (rest, holds *ir.Value) {
	switch {
	case power <= 1:
		return b.Int32(0), b.Bool(true)
	case v.Block == nil || !b.varies[v.ID]:
		return v, b.Bool(true)
	case depth == 0:
	case v.Op == ir.OpAdd || v.Op == ir.OpSub:
		x, first := b.residue(v.Args[0], power, depth-1)
		y, second := b.residue(v.Args[1], power, depth-1)
		return b.Binary(v.Op, x, y), b.Binary(ir.OpAnd, first, second)
	case (v.Op == ir.OpShl || v.Op == ir.OpMul) && v.Args[1].Op == ir.OpConst:
		factor := b.Binary(v.Op, b.Int32(1), v.Args[1])
		x, holds := b.residue(v.Args[0], power/ir.AlignAt(power, int(factor.Bits)), depth-1)
		return b.Binary(ir.OpMul, x, factor), holds
	case v.Op == ir.OpMul:
		holds = b.Bool(false)
		for _, factor := range v.Args {
			// Of (y + row) * pitch only the pitch is asked, so that the answer holds for all rows.
			if isRow := factor.Op == ir.OpAdd && factor.Block != nil && b.varies[factor.ID]; !isRow {
				holds = b.Binary(ir.OpOr, holds, b.isMultiple(factor, 0, power, depth-1))
			}
		}
		return b.Int32(0), holds
	}
	return b.Int32(0), b.Bool(false)
}

// fetch builds the loads of a round's chunks.
func (b *batcher) fetch(s *stream, offset *ir.Value) {
	t := s.buffer.Elem.Elem
	size, word := b.SizeOf(t), either(t.Scalar() == b.Float, b.Float, b.I32)
	load := func(g *ir.Global, at int) *ir.Value {
		index := b.BinaryInt(ir.OpAShr, b.BinaryInt(ir.OpAdd, offset, s.plus+at), log2(b.SizeOf(g.Elem.Elem)))
		return b.Load(g.Elem.Elem, b.GEP(g.Elem, g.Value, b.Int32(0), index), 0)
	}
	wide := func() (elements []*ir.Value) {
		view := memory.View(b.Module, s.buffer, either(s.chunkSize == 4, word, b.VectorType(s.chunkSize/4, word)))
		for i := range s.chunks {
			chunk := load(view, i*s.chunkSize)
			for at := 0; at < s.chunkSize; at += size {
				element := b.Gather(b.Like(t, word), func(lane int) *ir.Value { return b.Extract(chunk, at/4+lane) })
				switch s.extend {
				case ir.OpSExt:
					element = b.BinaryInt(ir.OpAShr, b.BinaryInt(ir.OpShl, element, 32-t.Bits-at%4*8), 32-t.Bits)
				case ir.OpZExt:
					element = b.CallPure(ir.CorePrefix+"BitFieldUExtract", word, element, b.Int32(at%4*8), b.Int32(t.Bits))
				}
				elements = append(elements, element)
			}
		}
		return elements
	}
	narrow := func() (elements []*ir.Value) {
		for at := 0; at < s.chunks*s.chunkSize; at += size {
			elements = append(elements, b.Cast(s.extend, load(s.buffer, at), b.Like(t, word)))
		}
		return elements
	}
	s.elements = map[int]*ir.Value{}
	for i, element := range b.IfAll(s.aligned, wide, narrow) {
		s.elements[s.plus+i*size] = element
	}
}

// give tells the copier what the loads of an iteration are, if they were fetched.
func (b *batcher) give(s *stream, iteration int) {
	for load, plus := range s.loads {
		b.given[load] = s.elements[plus+iteration*s.step]
	}
}
