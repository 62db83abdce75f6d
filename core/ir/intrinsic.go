package ir

import "strings"

// Lowered IR names a SPIR-V instruction by calling a function: one of these prefixes, the name in
// Khronos' grammar, and a suffix of types. The operands are in the grammar's order.
const (
	CorePrefix    = "spirv.op."      // spirv.op.AtomicIAdd.i32.p1.i32
	OpenCLPrefix  = "spirv.cl."      // spirv.cl.sqrt.f32
	GLSLPrefix    = "spirv.glsl."    // spirv.glsl.Sqrt.f32
	BuiltInPrefix = "spirv.builtin." // spirv.builtin.GlobalInvocationId.v3i32, which reads the variable
)

// The metadata by which the passes tell the emitter, and each other, about the interface.
const (
	// BindingMeta on a variable is !{i32 set, i32 binding}.
	BindingMeta = "spirv.binding"
	// LengthMeta on a local array is !{i32 id}, the specialization constant that is its length.
	LengthMeta = "spirv.length"
	// CoherentMeta on a buffer says that work-items read what others wrote.
	CoherentMeta = "spirv.coherent"
	// AliasedMeta on a buffer says that the host may bind the same memory to another.
	AliasedMeta = "spirv.aliased"
	// DefinedMeta on an alloca asks that it starts as zeros, which still count as uninitialized.
	DefinedMeta = "spirv.defined"
	// UsedMeta on the alloca of an array is !{i32 bytes}, past which it is only padding.
	UsedMeta = "spirv.used"
	// ReflectionMeta on the module lists NonSemantic.ClspvReflection instructions, each a tuple of its
	// name and operands: a string, an i32, a kernel, an earlier tuple, or a variable, which stands for
	// the size of its elements.
	ReflectionMeta = "spirv.reflection"
	// StructsMeta on a kernel has a tuple for each parameter. For a struct, or a pointer to one, that holds the size
	// and then at most MaxFields of [Module.FieldMeta].
	StructsMeta = "spirv.structs"
	// StringsMeta on the module lists tuples of one string, each to become an OpString.
	StringsMeta = "spirv.strings"
	// FastMathMeta on the module, if present, allows the driver's own math instructions.
	FastMathMeta = "spirv.fast_math"
	// ImageFormatMeta on the module is !{!{i32 format}}, in SPIR-V's numbers, for the images that are written.
	ImageFormatMeta = "spirv.image_format"
	// RequiredSizeMeta, from a front end, has the three numbers of the only work-group size that a kernel runs with.
	RequiredSizeMeta = "reqd_work_group_size"
	// LocalSizeMeta on the module has those numbers for each kernel that lacks its own. See [Function.MakeKernel].
	LocalSizeMeta = "spirv.local_size"
	// RecursionDepthMeta on the module is !{!{i32 n}}: how many calls of recursive functions may be under way at once.
	RecursionDepthMeta = "spirv.recursion_depth"
	// SubgroupSizeMeta on a kernel is !{i32 n}, the size of sub-group that its code counts on.
	SubgroupSizeMeta = "intel_reqd_sub_group_size"
	// DecorationsMeta, from a front end, lists SPIR-V decorations, each a tuple of numbers. Some change
	// the result of an instruction.
	DecorationsMeta = "spirv.Decorations"
)

// Intrinsic returns the name of the function that v calls, between a prefix and the suffix of types.
// It is "" if v calls no function with that prefix.
func (v *Value) Intrinsic(prefix string) string {
	rest, ok := strings.CutPrefix(v.CalleeName(), prefix)
	if !ok {
		return ""
	}
	name, _, _ := strings.Cut(rest, ".")
	return name
}

// Call builds a direct call.
func (b *Builder) Call(callee *Function, args ...*Value) *Value {
	var room [8]*Value
	v := b.Make(OpCall, callee.Result(), append(append(room[:0], args...), callee.Value)...)
	v.Elem = callee.Elem
	if callee.Conv != "" {
		v.Aux = &CallAttrs{Conv: callee.Conv}
	}
	return b.Append(v)
}

// CallPure calls the overload of an intrinsic that fits the types, declaring it if need be.
// The intrinsic does nothing but compute its result from its operands.
func (b *Builder) CallPure(name string, result *Type, args ...*Value) *Value {
	callee := b.Overload(name, result, args)
	if callee.FuncAttrs == nil {
		callee.FuncAttrs = Attrs{{Name: "memory", Arg: "none"}}
	}
	return b.Call(callee, args...)
}

// CallImpure is [Builder.CallPure] for an intrinsic that touches memory or waits for other work-items.
func (b *Builder) CallImpure(name string, result *Type, args ...*Value) *Value {
	return b.Call(b.Overload(name, result, args), args...)
}

// Mark calls an empty function, whose name tells the interpreter something.
func (b *Builder) Mark(name string) {
	signature := b.FuncType(b.Void, nil, false)
	marker := b.Lookup(name)
	if marker == nil || marker.Elem != signature || marker.Function().IsDeclaration() {
		body := NewBuilder(b.NewFunction(name, signature))
		body.Func.Linkage, marker = "internal", body.Func.Value
		body.Start(body.Func.NewBlock(""))
		body.Return()
	}
	b.Call(marker.Function())
}

// CopyBytes builds a call to llvm.memcpy.
func (b *Builder) CopyBytes(to, from *Value, size int) {
	b.Call(b.BlockIntrinsic("memcpy", to.Type, from.Type, b.I32), to, from, b.Int32(size), b.Bool(false))
}

// BlockIntrinsic declares LLVM's memcpy, memmove or memset for some types.
func (m *Module) BlockIntrinsic(operation string, to, from, size *Type) *Function {
	name := to.appendSuffix([]byte(LLVMPrefix + operation + "."))
	if from.Kind == Pointer {
		name = from.appendSuffix(append(name, '.'))
	}
	return m.Declare(string(size.appendSuffix(append(name, '.'))), m.FuncType(m.Void, []*Type{to, from, size, m.I1}, false))
}

// Trap ends the block, and the work-item.
func (b *Builder) Trap() {
	b.Call(b.Declare("llvm.trap", b.FuncType(b.Void, nil, false)))
	b.Append(b.Make(OpUnreachable, b.Void))
}

// Declare returns the external function of a name and signature, declaring it if need be.
func (m *Module) Declare(name string, signature *Type) *Function {
	for try, tried := 1, name; ; try++ { // a number settles any clash
		known := m.symbols[tried]
		if known == nil {
			return m.NewFunction(tried, signature)
		}
		if f := known.Function(); f != nil && f.Elem == signature && f.IsDeclaration() {
			return f
		}
		tried = string(appendInt([]byte(name+"."), try))
	}
}

// Overload returns the declaration, named after its types, of an intrinsic that fits some operands.
func (m *Module) Overload(base string, result *Type, args []*Value) *Function {
	name := result.appendSuffix(append(append(m.overloadName[:0], base...), '.'))
	params, previous := m.overloadParams[:0], result
	for _, arg := range args {
		params = append(params, arg.Type)
		if arg.Type != previous {
			name = arg.Type.appendSuffix(append(name, '.'))
		}
		previous = arg.Type
	}
	m.overloadName, m.overloadParams = name, params
	signature := m.FuncType(result, params, false)
	if known := m.symbols[string(name)]; known != nil && known.Elem == signature && known.Function().IsDeclaration() {
		return known.Function() // without making a string of the name
	}
	return m.Declare(string(name), signature)
}
