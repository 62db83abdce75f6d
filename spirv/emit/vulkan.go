package emit

import (
	"cmp"
	"slices"
	"strings"

	"ll2spv/core/ir"
	"ll2spv/spirv"
)

// vulkan writes the Shader model.
type vulkan struct {
	*emitter
	objects table[object] // by global
	private variable      // stands for that of any alloca

	// facts has, by BuiltIn, what the host gives in specialization constants.
	facts      map[uint32]*fact
	nextSpecID int
	records    map[*ir.Metadata]operand

	describesInStrings bool
}

// A fact is a number or three about the launch.
type fact struct {
	// id is 0 for three numbers that are no constant together, as naga would refuse that.
	id      id
	members []id
	specIDs []int
}

// factKinds says how each fact is reflected, and what it is if the host does not say.
var factKinds = [...]struct {
	builtIn, record uint32
	initial         int
}{
	{spirv.BuiltInWorkgroupSize, spirv.ReflectSpecConstantWorkgroupSize, 1},
	{spirv.BuiltInGlobalOffset, spirv.ReflectSpecConstantGlobalOffset, 0},
	{spirv.BuiltInWorkDim, spirv.ReflectSpecConstantWorkDim, 3},
	{spirv.BuiltInSubgroupMaxSize, spirv.ReflectSpecConstantSubgroupMaxSize, 1},
}

func (e *vulkan) module() {
	e.facts, e.records = map[uint32]*fact{}, map[*ir.Metadata]operand{}
	e.describesInStrings = !e.m.Offers(ir.NonSemantic)
	e.private.class = spirv.StorageClassFunction
	e.capability(spirv.CapabilityShader)
	e.w.Add(spirv.SectionMemoryModel, spirv.OpMemoryModel, spirv.AddressingModelLogical, spirv.MemoryModelGLSL450)
	functions := e.collect((*ir.Function).IsKernel)
	kernels := slices.DeleteFunc(slices.Clone(functions), func(f *function) bool { return !f.IsKernel() })
	if len(kernels) == 0 {
		e.fail("the module has no kernel, and Vulkan needs an entry point; write `define spir_kernel void`, " +
			"or compile a library for the opencl target")
	}
	// The WorkgroupSize built-in would override the LocalSize of every kernel, so it is all or none.
	if slices.ContainsFunc(kernels, func(f *function) bool { return f.Meta(ir.RequiredSizeMeta) == nil }) {
		if size := e.fact(spirv.BuiltInWorkgroupSize, 3, 1); size.id != 0 {
			e.decorate(size.id, spirv.DecorationBuiltIn, spirv.BuiltInWorkgroupSize)
		}
	}
	e.nextSpecID = 3
	for _, g := range e.m.Globals {
		if length := g.Meta(ir.LengthMeta); length != nil {
			e.nextSpecID = max(e.nextSpecID, length.Item(0).AsInt()+1)
		}
	}
	for _, f := range functions {
		if !f.IsDeclaration() {
			e.function(f)
		}
	}
	for _, f := range kernels {
		e.kernel(f)
	}
	e.reflect()
}

func (e *vulkan) kernel(f *function) {
	tree, careful := e.callTree(f), 0
	e.entryPoint(spirv.ExecutionModelGLCompute, f.id, f, tree)
	if e.facts[spirv.BuiltInWorkgroupSize] == nil || !e.m.Offers(ir.OpenSizes) {
		e.sizeMode(f.id, spirv.ExecutionModeLocalSize, cmp.Or(f.Meta(ir.RequiredSizeMeta), ir.Tuple()))
	}
	for _, f := range tree {
		careful |= f.careful
	}
	if e.m.Meta(ir.FastMathMeta) != nil || !e.m.Offers(ir.FloatControls) {
		return
	}
	for bytes := 2; bytes <= careful; bytes *= 2 {
		if careful&bytes != 0 { // or else Vulkan may assume that there are none
			e.executionMode(f.id, spirv.ExecutionModeSignedZeroInfNanPreserve, uint32(8*bytes))
		}
	}
}

func (e *vulkan) function(f *function) {
	if e.begin(f); f.IsKernel() && len(f.Params) > 0 {
		e.unlowered("a kernel's parameters", "kernel-interface")
	}
	types := make([]id, len(f.Params))
	for i, param := range f.Params {
		types[i] = e.dataType(param.Type)
	}
	e.dataType(f.Result())
	e.header(spirv.SectionFunctions, f.id, types)
	e.checkStructure(f.Function)
	e.findLoopHints()
	e.blocks(e.privateType)
}

// dataType is typeOf for a place where no image or sampler can be.
func (e *vulkan) dataType(t *ir.Type) id {
	if t.IsHandle() {
		e.unlowered("an image or sampler that is stored or passed on", "inline or promote")
	}
	return e.typeOf(t)
}

// noteCare notes the widths of the floats whose NaNs, infinities and signs of zero an instruction must honour.
func (e *vulkan) noteCare(v *ir.Value) {
	const careless = ir.NoNaNs | ir.NoInfs | ir.NoSignedZeros
	computes := ir.OpFAdd <= v.Op && v.Op <= ir.OpFRem || v.Op == ir.OpFNeg || v.Op == ir.OpFCmp ||
		v.Op == ir.OpFPTrunc || v.Op == ir.OpFPExt || v.Op == ir.OpCall && !strings.Contains(v.CalleeName(), "Image")
	if !computes || v.Flags&careless == careless || len(v.Args) == 0 {
		return
	}
	for _, t := range [...]*ir.Type{v.Type.Scalar(), v.Args[0].Type.Scalar()} {
		if t.Kind == ir.Float {
			e.f.careful |= t.Bits / 8
		}
	}
}

func (e *vulkan) translate(v *ir.Value) bool {
	e.noteCare(v)
	switch v.Op {
	case ir.OpFAdd, ir.OpFMul:
		return e.avoidZero(v)
	case ir.OpGEP:
		e.chain(v)
		return true
	case ir.OpCall:
		if callee := e.callee(v); callee.IsKernel() {
			e.unlowered("a call to a kernel", "inline")
		} else if callee.IsDeclaration() && !isIntrinsic(callee) {
			e.fail("@%s has no body, and Vulkan cannot link; define it, or run vulkan-builtins", callee.Name)
		}
	case ir.OpExtractElement:
		return e.extractFact(v)
	}
	return false
}

func (e *vulkan) fact(builtIn uint32, count, initial int) *fact {
	if e.facts[builtIn] != nil {
		return e.facts[builtIn]
	}
	f := &fact{}
	for range count {
		f.id = e.specConstant(e.nextSpecID, e.m.Int32(initial))
		f.members, f.specIDs = append(f.members, f.id), append(f.specIDs, e.nextSpecID)
		e.nextSpecID++
	}
	if e.facts[builtIn] = f; count > 1 && !e.m.Offers(ir.OpenSizes) {
		f.id = 0
		return f
	}
	if count > 1 {
		f.id = e.composite(e.typeOf(e.m.VectorType(count, e.m.I32)), f.members)
	}
	e.name(f.id, spirv.KindBuiltIn.ByValue(builtIn).Name)
	return f
}

func (e *vulkan) builtIn(v *ir.Value, builtIn *spirv.Entry) {
	t := e.builtInType(v, builtIn.Value)
	if builtIn.Value == spirv.BuiltInWorkgroupSize && e.facts[builtIn.Value] == nil {
		if e.expect(v.Type == t, v); !e.f.IsKernel() {
			e.unlowered("a required workgroup size outside its kernel", "inline")
		}
		size := e.f.Meta(ir.RequiredSizeMeta)
		lanes := []*ir.Value{e.m.Int32(axis(size, 0)), e.m.Int32(axis(size, 1)), e.m.Int32(axis(size, 2))}
		e.alias(v, e.typeOf(t), e.constant(e.m.ConstAggregate(t, lanes)))
		return
	}
	for _, kind := range factKinds {
		if kind.builtIn == builtIn.Value {
			e.expect(v.Type == t, v)
			if f := e.fact(kind.builtIn, t.Lanes(), kind.initial); f.id != 0 {
				e.alias(v, e.typeOf(t), f.id)
			} else {
				e.compute(v, spirv.OpCompositeConstruct, f.members...)
			}
			return
		}
	}
	e.input(v, builtIn, t)
}

// extractFact takes a lane of a fact straight from its specialization constant. Those of a work-group's size have
// no names in GLSL, so for spirv-cross they are reached through the vector.
func (e *vulkan) extractFact(v *ir.Value) bool {
	whole, lane := v.Args[0], v.Args[1].Bits
	if whole.Op != ir.OpCall || isDynamic(v) {
		return false
	}
	for _, kind := range factKinds {
		isFact := whole.Intrinsic(ir.BuiltInPrefix) == spirv.KindBuiltIn.ByValue(kind.builtIn).Name
		f := e.facts[kind.builtIn]
		if f != nil && isFact && lane < uint64(len(f.members)) && (kind.builtIn != spirv.BuiltInWorkgroupSize || f.id == 0) {
			e.alias(v, e.typeOf(v.Type), f.members[lane])
			return true
		}
	}
	return false
}
