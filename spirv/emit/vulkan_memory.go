package emit

import (
	"slices"
	"strconv"

	"ll2spv/core/ir"
	"ll2spv/spirv"
)

// An object is the variable of a global or an alloca.
type object struct {
	*variable
	// wrapped says that the global is the only member of a Block.
	wrapped  bool
	readOnly bool
	// whole says that the variable has the type of the global, so that all of it can be loaded.
	whole bool
}

func (e *vulkan) pointerType(*ir.Type) id {
	e.unlowered("a pointer as a value", "lower-memory")
	return 0
}

func (e *vulkan) pointerValue(v *ir.Value) id { return e.pointerType(v.Type) }

// path appends the operands of the access chain that a pointer stands for. It also returns the object
// where that begins, and the type that it leads to.
func (e *vulkan) path(v *ir.Value, operands []id) (o object, _ []id, t *ir.Type) {
	base := v
	if v.Op == ir.OpGEP {
		base = v.Args[0]
	}
	switch base.Op {
	case ir.OpAlloca:
		o, t = object{variable: &e.private, whole: base.Meta(ir.UsedMeta) == nil}, e.allocated(base)
		operands = append(operands, e.idOf(base))
	case ir.OpGlobal:
		o, t = e.object(base.Global()), base.Elem
		operands = append(operands, e.use(o.variable))
	}
	if t == nil || v != base && (v.Type.Kind != ir.Pointer || v.Elem != t || len(v.Args) < 2 || !v.Args[1].IsZero()) {
		e.unlowered("a pointer other than to a variable or one of its members", "lower-memory")
	}
	if o.wrapped {
		operands = append(operands, e.number(0))
	}
	if v == base {
		return o, operands, t
	}
	for _, index := range v.Args[2:] {
		operands = append(operands, e.integer(index, true))
	}
	return o, operands, e.m.IndexedType(v)
}

func isLeaf(t *ir.Type) bool { return !t.IsAggregate() }

// chain writes a getelementptr. One that stops at an aggregate is left to the access, which knows the type.
func (e *vulkan) chain(v *ir.Value) {
	if o, operands, t := e.path(v, make([]id, 0, 8)); isLeaf(t) && len(operands) > 1 {
		e.define(v, spirv.OpAccessChain, e.pointerTo(o.class, e.typeOf(t)), operands...)
	}
}

func (e *vulkan) address(v *ir.Value, t *ir.Type, writes bool) (id, uint32) {
	o, operands, reached := e.path(v, make([]id, 0, 8))
	if writes && o.readOnly {
		e.fail("this writes to constant memory; make the pointer global")
	}
	if v.Op == ir.OpGEP && !v.IsConst() && reached == t && isLeaf(t) && len(operands) > 1 {
		return e.idOf(v), o.class
	}
	for reached != t && (reached.Kind == ir.Array || reached.NumMembers() > 0) {
		reached, operands = reached.Member(0), append(operands, e.number(0))
	}
	if reached != t || !isLeaf(t) && !o.whole {
		e.typeOf(t)
		e.unlowered("an access to a variable as another type, or as an aggregate", "lower-memory")
	}
	if len(operands) == 1 {
		return operands[0], o.class
	}
	return e.temporary(spirv.OpAccessChain, e.pointerTo(o.class, e.typeOf(t)), operands...), o.class
}

func (e *vulkan) object(g *ir.Global) object {
	if known := e.objects.get(g.ID); known.variable != nil {
		return known
	}
	defer e.at(e.pos())
	if g.Pos != 0 {
		e.at(g.Pos)
	}
	var o object
	switch binding, space := g.Meta(ir.BindingMeta), g.Type.Space; {
	case g.Alias != "":
		e.fail("SPIR-V has no aliases; use what @%s stands for", g.Name)
	case space == ir.PushConstantSpace:
		o = e.block(g, spirv.StorageClassPushConstant)
	case binding != nil:
		o = e.descriptor(g)
		e.decorate(o.id, spirv.DecorationDescriptorSet, uint32(binding.Item(0).AsInt()))
		e.decorate(o.id, spirv.DecorationBinding, uint32(binding.Item(1).AsInt()))
	case space == ir.LocalSpace:
		o = e.local(g)
	case (space == ir.PrivateSpace || space == ir.ConstantSpace) && g.Init != nil:
		t, initializer := e.dataType(g.Elem), []id(nil)
		if !g.Init.IsUndef() {
			initializer = append(initializer, e.operand(g.Init))
		}
		o = object{variable: e.newVariable(g.Name, spirv.StorageClassPrivate, t, initializer...), whole: true}
	default:
		e.unlowered("the variable @"+g.Name+", which has no binding", "lower-memory")
	}
	return e.objects.set(g.ID, o)
}

func (e *vulkan) descriptor(g *ir.Global) object {
	if g.Elem.Kind == ir.Target {
		v := e.newVariable(g.Name, spirv.StorageClassUniformConstant, e.typeOf(g.Elem))
		switch image, _ := g.Elem.Image(); {
		case image.Sampled != ir.StorageImage:
		case image.Access == spirv.AccessQualifierWriteOnly:
			e.decorate(v.id, spirv.DecorationNonReadable)
		default:
			e.decorate(v.id, spirv.DecorationCoherent)
		}
		return object{variable: v, readOnly: true}
	}
	if g.Type.Space == ir.UniformSpace {
		return e.block(g, spirv.StorageClassUniform)
	}
	o := e.block(g, spirv.StorageClassStorageBuffer)
	if o.readOnly {
		e.decorate(o.id, spirv.DecorationNonWritable)
	}
	if g.Meta(ir.AliasedMeta) != nil {
		e.decorate(o.id, spirv.DecorationAliased)
	}
	if g.Meta(ir.CoherentMeta) != nil {
		e.decorate(o.id, spirv.DecorationCoherent)
	}
	return o
}

// privateType returns the type of an alloca's variable. A padded array has one of its own, to bear a name.
func (e *vulkan) privateType(alloca *ir.Value) id {
	t, used := e.allocated(alloca), alloca.Meta(ir.UsedMeta)
	if used == nil || t.Kind != ir.Array {
		return e.dataType(t)
	}
	array, size := e.newType(spirv.OpTypeArray, e.dataType(t.Elem), e.length(t)), max(e.m.SizeOf(t.Elem), 1)
	e.name(array, spirv.UsedPrefix+strconv.Itoa((used.Item(0).AsInt()+size-1)/size))
	return array
}

func (e *vulkan) local(g *ir.Global) object {
	const class = spirv.StorageClassWorkgroup
	specID := g.Meta(ir.LengthMeta)
	if specID == nil || g.Elem.Kind != ir.Array {
		return object{variable: e.newVariable(g.Name, class, e.dataType(g.Elem)), whole: true}
	}
	elem, length := e.dataType(g.Elem.Elem), e.openLength(specID.Item(0).AsInt(), g.Elem.Elem)
	return object{variable: e.newVariable(g.Name, class, e.newType(spirv.OpTypeArray, elem, length))}
}

// openLength declares the length of a local array that the host chooses.
func (e *vulkan) openLength(specID int, elem *ir.Type) id {
	if e.m.Offers(ir.OpenSizes) {
		return e.specConstant(specID, e.m.Int32(1))
	}
	const localBytes = 16384 // what every device has
	length := e.scalar(spirv.OpConstant, e.m.Int32(localBytes/e.m.SizeOf(elem)))
	e.name(length, spirv.LengthPrefix+strconv.Itoa(specID))
	return length
}

// block declares a buffer or the push constants.
func (e *vulkan) block(g *ir.Global, class uint32) object {
	t, isPush, isStorage := g.Elem, class == spirv.StorageClassPushConstant, class == spirv.StorageClassStorageBuffer
	o := object{wrapped: t.Kind != ir.Struct, readOnly: g.ReadOnly || !isStorage || g.Type.Space == ir.ConstantSpace}
	if o.wrapped {
		t = e.m.StructType(false, t)
	}
	e.checkLayout(t, isPush, isStorage)
	if class == spirv.StorageClassUniform && slices.ContainsFunc(t.Fields, e.isTooTightForUniform) {
		e.unlowered("a uniform buffer that holds "+t.String(), "lower-memory")
	}
	// Each has a type of its own: NVIDIA's driver takes one variable's NonWritable to hold for all of its type.
	block := e.structWithOffsets(t)
	e.decorate(block, spirv.DecorationBlock)
	o.variable = e.newVariable(g.Name, class, block)
	return o
}

// isTooTightForUniform refuses all members but those that lower-memory gives such a buffer.
func (e *vulkan) isTooTightForUniform(t *ir.Type) bool {
	return t.Kind == ir.Struct || t.Kind == ir.Array && t.Elem != e.m.VectorType(4, e.m.I32) || isLeaf(t) && t.Scalar().Bits < 32
}

// withOffsets returns a new twin of t with offsets and strides, which only buffers and push constants may have.
func (e *vulkan) withOffsets(t *ir.Type) id {
	if isLeaf(t) {
		return e.typeOf(t)
	}
	if t.Kind == ir.Struct {
		return e.structWithOffsets(t)
	}
	var array id
	if t.Len == 0 {
		array = e.newType(spirv.OpTypeRuntimeArray, e.withOffsets(t.Elem))
	} else {
		array = e.newType(spirv.OpTypeArray, e.withOffsets(t.Elem), e.length(t))
	}
	e.decorate(array, spirv.DecorationArrayStride, uint32(e.m.SizeOf(t.Elem)))
	return array
}

func (e *vulkan) structWithOffsets(t *ir.Type) id {
	result := e.structType(t, e.withOffsets)
	for i := range t.Fields {
		offset := uint32(e.m.OffsetOf(t, i))
		e.w.Add(spirv.SectionAnnotations, spirv.OpMemberDecorate, result, uint32(i), spirv.DecorationOffset, offset)
	}
	return result
}

// checkLayout holds t to Vulkan's rules for blocks, asks for the storage of narrow types, and returns
// t's alignment. open allows t to end in a run-time array.
func (e *vulkan) checkLayout(t *ir.Type, isPush, open bool) (align int) {
	valid := e.m.SizeOf(t) < 1<<32
	switch t.Kind {
	case ir.Struct:
		align, valid = 1, valid && len(t.Fields) > 0
		for i, field := range t.Fields {
			own := e.checkLayout(field, isPush, open && i == len(t.Fields)-1 && field.Kind == ir.Array)
			align = max(align, own)
			valid = valid && e.m.OffsetOf(t, i)%own == 0 && (field.Kind != ir.Struct || e.m.SizeOf(field)%own == 0)
		}
	case ir.Array:
		align = e.checkLayout(t.Elem, isPush, false)
		valid = valid && (t.Len > 0 || open) && e.m.SizeOf(t.Elem)%align == 0
	default:
		e.typeOf(t)
		valid = e.isNumber(t.Scalar())
		align = t.Scalar().Bits / 8 * [...]int{1: 1, 2: 2, 3: 4, 4: 4}[t.Lanes()]
		e.narrowStorage(t.Scalar().Bits, isPush)
	}
	if !valid {
		e.unlowered("a buffer or push constants that hold "+t.String(), "lower-memory")
	}
	return align
}

func (e *vulkan) narrowStorage(bits int, isPush bool) {
	switch {
	case bits == 8 && isPush:
		e.capability(spirv.CapabilityStoragePushConstant8)
	case bits == 8:
		e.capability(spirv.CapabilityStorageBuffer8BitAccess)
	case bits == 16 && isPush:
		e.capability(spirv.CapabilityStoragePushConstant16)
	case bits == 16:
		e.capability(spirv.CapabilityStorageBuffer16BitAccess)
	}
}
