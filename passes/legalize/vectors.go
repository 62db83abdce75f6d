package legalize

import (
	"slices"
	"strings"

	"ll2spv/core/ir"
)

// OpenCLVectors leaves only vectors of 2, 3, 4, 8 or 16 numbers of a legal width.
func OpenCLVectors(m *ir.Module) {
	s := &vectors{lengths: []int{16, 8, 4, 3, 2}, widths: nativeWidths}
	s.run(m, s)
}

// VulkanVectors leaves only vectors of 2 to 4 numbers of a legal width.
func VulkanVectors(m *ir.Module) {
	s := &vectors{lengths: vulkanLanes, widths: nativeWidths}
	s.run(m, s)
}

var vulkanLanes = []int{4, 3, 2}

// vectors is the scheme that cuts a vector into shorter ones and scalars.
type vectors struct {
	splitter
	// lengths are the legal numbers of lanes, longest first, and widths those of integer lanes.
	lengths, widths []int
}

// scalarized tells whether t is a vector that cannot be cut into shorter ones.
func (s *vectors) scalarized(t *ir.Type) bool {
	return t.Kind == ir.Vector &&
		(t.Elem.Kind == ir.Pointer || t.Elem.Kind == ir.Int && !slices.Contains(s.widths, t.Elem.Bits))
}

func (s *vectors) illegal(t *ir.Type) bool {
	return t.Kind == ir.Vector && !slices.Contains(s.lengths, t.Len) || s.scalarized(t)
}

func (s *vectors) unstorable(t *ir.Type) bool { return s.illegal(t) }
func (*vectors) concerns(*ir.Value) bool      { return false }

func (s *vectors) partTypes(t *ir.Type) []*ir.Type {
	return mapped(s.cut(t.Len, s.scalarized(t)), func(lanes []int) *ir.Type { return s.withLanes(t, len(lanes)) })
}

// cut deals the numbers of the lanes out to the parts.
func (s *vectors) cut(lanes int, scalars bool) (parts [][]int) {
	for rest := listOf(lanes, func(i int) int { return i }); len(rest) > 0; {
		length := 1
		if i := slices.IndexFunc(s.lengths, func(n int) bool { return n <= len(rest) }); i >= 0 && !scalars {
			length = s.lengths[i]
		}
		parts, rest = append(parts, rest[:length]), rest[length:]
	}
	return parts
}

// withLanes changes the length of a vector, or of those in a struct. One lane is a scalar.
func (s *vectors) withLanes(t *ir.Type, lanes int) *ir.Type {
	switch {
	case t.Kind == ir.Struct:
		return s.StructType(false, mapped(t.Fields, func(t *ir.Type) *ir.Type { return s.withLanes(t, lanes) })...)
	case lanes == 1:
		return t.Scalar()
	}
	return s.VectorType(lanes, t.Elem)
}

// A lane is one number in a vector or scalar.
type lane struct {
	of    *ir.Value
	index int
}

func lanesOf(parts ...*ir.Value) (lanes []lane) {
	for _, part := range parts {
		for i := range part.Type.Lanes() {
			lanes = append(lanes, lane{part, i})
		}
	}
	return lanes
}

func (s *vectors) value(l lane) *ir.Value { return s.Extract(l.of, l.index) }

// collect makes one value of some lanes, by a shuffle if they come from at most two like vectors.
func (s *vectors) collect(lanes []lane) *ir.Value {
	x, y := lanes[0].of, lanes[len(lanes)-1].of
	if len(lanes) == 1 {
		return s.value(lanes[0])
	}
	inThird := func(l lane) bool { return l.of != x && l.of != y }
	if x.Type.Kind != ir.Vector || x.Type != y.Type || slices.ContainsFunc(lanes, inThird) {
		return s.Gather(s.VectorType(len(lanes), x.Type.Scalar()), func(i int) *ir.Value { return s.value(lanes[i]) })
	}
	return s.Shuffle(x, y, mapped(lanes, func(l lane) int {
		if l.of == x {
			return l.index
		}
		return x.Type.Len + l.index
	})...)
}

// regroup makes the parts of a value of type t from its lanes.
func (s *vectors) regroup(t *ir.Type, lanes []lane) []*ir.Value {
	return mapped(s.typesOf(t), func(part *ir.Type) *ir.Value {
		taken := lanes[:part.Lanes()]
		lanes = lanes[part.Lanes():]
		return s.collect(taken)
	})
}

func (s *vectors) split(v *ir.Value) []*ir.Value { return s.regroup(v.Type, lanesOf(v)) }

func (s *vectors) join(t *ir.Type, parts []*ir.Value) *ir.Value {
	lanes := lanesOf(parts...)
	return s.Gather(t, func(i int) *ir.Value { return s.value(lanes[i]) })
}

// In memory lanes lie bit by bit, so those that are not whole bytes are loaded and stored as one integer.
func (s *vectors) load(t *ir.Type, from place) []*ir.Value {
	if s.BitsOf(t.Elem)%8 != 0 {
		return s.bitcast([]*ir.Value{from.load(s.Builder, s.IntType(s.BitsOf(t)))}, s.typesOf(t))
	}
	return mapped(s.typesOf(t), func(part *ir.Type) *ir.Value {
		at := from
		from = from.plus(s.StoreSize(part))
		return at.load(s.Builder, part)
	})
}

func (s *vectors) store(t *ir.Type, parts []*ir.Value, to place) {
	if s.BitsOf(t.Elem)%8 != 0 {
		parts = s.bitcast(parts, []*ir.Type{s.IntType(s.BitsOf(t))})
	}
	for _, part := range parts {
		to.store(s.Builder, part)
		to = to.plus(s.StoreSize(part.Type))
	}
}

func (s *vectors) bitcast(parts []*ir.Value, types []*ir.Type) []*ir.Value {
	if slices.EqualFunc(parts, types, func(v *ir.Value, t *ir.Type) bool { return s.BitsOf(v.Type) == s.BitsOf(t) }) {
		return listOf(len(parts), func(i int) *ir.Value { return s.Cast(ir.OpBitCast, parts[i], types[i]) })
	}
	stream := bitStream{Builder: s.Builder}
	for _, part := range parts {
		stream.write(part)
	}
	return mapped(types, stream.read)
}

func (s *vectors) lower(v *ir.Value) []*ir.Value {
	switch op := v.Op; {
	case !s.touchesSplit(v):
		return nil
	case op == ir.OpBitCast:
		return s.bitcast(s.of(v.Args[0]), s.typesOf(v.Type))
	case op == ir.OpExtractElement:
		return []*ir.Value{s.extract(lanesOf(s.of(v.Args[0])...), v.Args[1])}
	case op == ir.OpInsertElement:
		return s.insert(v.Args[0], v.Args[1], v.Args[2])
	case op == ir.OpShuffleVector:
		return s.shuffle(v)
	case op == ir.OpCall:
		return s.intrinsic(v)
	case op.IsBinary(), op.IsCast(), op == ir.OpFNeg, op == ir.OpICmp, op == ir.OpFCmp, op == ir.OpSelect, op == ir.OpGEP:
		return s.lanewise(v, func(t *ir.Type, args []*ir.Value) *ir.Value { return s.Build(s.Copy(v, t, args...)) })
	}
	return nil
}

// lanewise repeats an operation for each run of lanes. Its result is a vector or a struct of vectors.
func (s *vectors) lanewise(v *ir.Value, build func(t *ir.Type, args []*ir.Value) *ir.Value) (parts []*ir.Value) {
	results := []*ir.Type{v.Type}
	if v.Type.Kind == ir.Struct {
		results = v.Type.Fields
	}
	s.checkSize(v.Type)
	scalars := slices.ContainsFunc(results, s.scalarized) ||
		slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return s.scalarized(arg.Type) })
	operands := mapped(v.Args, func(arg *ir.Value) []lane { return lanesOf(s.of(arg)...) })
	pieces := mapped(s.cut(results[0].Len, scalars), func(run []int) *ir.Value {
		return build(s.withLanes(v.Type, len(run)), listOf(len(v.Args), func(i int) *ir.Value {
			if v.Args[i].Type.Kind != ir.Vector {
				return v.Args[i]
			}
			return s.collect(operands[i][run[0]:][:len(run)])
		}))
	})
	if v.Type.Kind != ir.Struct {
		return s.regroup(v.Type, lanesOf(pieces...))
	}
	for i, t := range results {
		members := mapped(pieces, func(piece *ir.Value) *ir.Value { return s.Extract(piece, i) })
		parts = append(parts, s.regroup(t, lanesOf(members...))...)
	}
	return parts
}

// intrinsic splits a call that names a SPIR-V instruction, if that works lane by lane.
func (s *vectors) intrinsic(v *ir.Value) []*ir.Value {
	words := strings.SplitN(v.CalleeName(), ".", 4)
	if len(words) < 3 || words[0] != "spirv" || !v.Callee().IsPure() {
		return nil
	}
	name, shape := strings.Join(words[:3], "."), v.Type
	if words[2] == "Any" || words[2] == "All" {
		op := either(words[2] == "Any", ir.OpOr, ir.OpAnd)
		lanes := mapped(lanesOf(s.of(v.Args[0])...), s.value)
		return []*ir.Value{reduce(lanes, operator(s.Builder, op))}
	}
	if shape.Kind == ir.Struct && s.isSplit(shape) {
		shape = shape.Fields[0]
	}
	differs := func(arg *ir.Value) bool { return arg.Type.Kind == ir.Vector && arg.Type.Len != shape.Len }
	if shape.Kind != ir.Vector || slices.ContainsFunc(v.Args, differs) {
		return nil
	}
	return s.lanewise(v, func(t *ir.Type, args []*ir.Value) *ir.Value {
		call := s.CallPure(name, t, args[:len(args)-1]...)
		call.Flags, call.Aux = v.Flags, v.Aux
		return call
	})
}

func operator(b *ir.Builder, op ir.Op) func(x, y *ir.Value) *ir.Value {
	return func(x, y *ir.Value) *ir.Value { return b.Binary(op, x, y) }
}

func reduce(values []*ir.Value, combine func(x, y *ir.Value) *ir.Value) *ir.Value {
	result := values[0]
	for _, v := range values[1:] {
		result = combine(result, v)
	}
	return result
}

// isLane builds the test whether an index, which may be too narrow to reach it, is i.
func (s *vectors) isLane(index *ir.Value, i int) *ir.Value {
	if uint64(i) > ir.Mask(index.Type.Bits) {
		return s.Bool(false)
	}
	return s.Compare(ir.EQ, index, s.ConstInt(index.Type, i))
}

func (s *vectors) extract(lanes []lane, index *ir.Value) *ir.Value {
	if index.Op == ir.OpConst {
		return s.value(lanes[index.Bits%uint64(len(lanes))])
	}
	// Each bit of the index halves the choice.
	left := mapped(lanes, s.value)
	for bit := 0; len(left) > 1 && bit < index.Type.Bits; bit++ {
		isOdd := s.Compare(ir.NE, s.BinaryInt(ir.OpAnd, index, 1<<bit), s.Zero(index.Type))
		left = listOf((len(left)+1)/2, func(i int) *ir.Value { return s.Select(isOdd, left[min(2*i+1, len(left)-1)], left[2*i]) })
	}
	return left[0]
}

func (s *vectors) insert(vector, x, index *ir.Value) []*ir.Value {
	parts := s.of(vector)
	lanes := lanesOf(parts...)
	if index.Op != ir.OpConst {
		return s.regroup(vector.Type, listOf(len(lanes), func(i int) lane {
			return lane{s.Select(s.isLane(index, i), x, s.value(lanes[i])), 0}
		}))
	}
	at := int(index.Bits % uint64(len(lanes)))
	return mapped(parts, func(part *ir.Value) *ir.Value {
		at -= part.Type.Lanes()
		switch {
		case at >= 0 || at < -part.Type.Lanes():
			return part
		case part.Type.Kind != ir.Vector:
			return x
		}
		return s.Insert(part, x, at+part.Type.Len)
	})
}

func (s *vectors) shuffle(v *ir.Value) []*ir.Value {
	s.checkSize(v.Type)
	sources := lanesOf(slices.Concat(s.of(v.Args[0]), s.of(v.Args[1]))...)
	previous := sources[0] // stands in for poison
	return s.regroup(v.Type, listOf(v.Type.Len, func(i int) lane {
		if index := s.Member(v.Args[2], i); !index.IsUndef() {
			previous = sources[index.Int()]
		}
		return previous
	}))
}
