package emit

import (
	"ll2spv/internal/core/ir"
	"ll2spv/internal/spirv"
)

const eventType = "spirv.Event"

func (e *emitter) imagesPass() string { return e.choose("opencl-images", "vulkan-images") }

func hasNull(t *ir.Type) bool {
	_, isImage := t.Image()
	return !isImage && !t.IsSampler()
}

func (e *emitter) handleType(t *ir.Type) id {
	if image, ok := t.Image(); ok && t.Name != ir.SampledImageType {
		return e.imageType(t, image)
	}
	switch t.Name {
	case ir.SamplerType:
		return e.intern(spirv.OpTypeSampler)
	case ir.SampledImageType:
		e.unlowered("a sampled image that is not used at once", e.imagesPass())
	case eventType:
		if e.Model == OpenCL {
			return e.intern(spirv.OpTypeEvent)
		}
		e.unlowered("an event", e.builtinsPass())
	case "spirv.DeviceEvent":
		return e.intern(spirv.OpTypeDeviceEvent)
	case "spirv.Queue":
		return e.intern(spirv.OpTypeQueue)
	case "spirv.ReserveId":
		return e.intern(spirv.OpTypeReserveId)
	case "spirv.Pipe":
		if len(t.Ints) == 1 && t.Ints[0] <= spirv.AccessQualifierReadWrite {
			return e.intern(spirv.OpTypePipe, uint32(t.Ints[0]))
		}
	}
	e.fail("SPIR-V for %v has no type like %v", e.Model, t)
	return 0
}

// handleFreeType returns the type of a phi, which on Vulkan cannot be an image or sampler.
func (e *emitter) handleFreeType(phi *ir.Value) id {
	if phi.Type.Kind == ir.Target && e.Model == Vulkan {
		e.unlowered("a phi of "+phi.Type.String(), e.imagesPass())
	}
	return e.typeOf(phi.Type)
}

func (e *emitter) imageType(t *ir.Type, image ir.Image) id {
	isBuffer := image.Dim == spirv.DimBuffer
	if image.Dim > spirv.Dim3D && !isBuffer || image.Depth > 2 || image.Multisampled > 1 || image.Format != 0 ||
		image.Arrayed > 1 || image.Arrayed == 1 && image.Dim > spirv.Dim2D || image.Access > spirv.AccessQualifierReadWrite {
		e.fail("%v is no image type of OpenCL", t)
	}
	operands := []id{e.texelType(t), id(image.Dim), id(image.Depth), id(image.Arrayed), id(image.Multisampled),
		id(image.Sampled), spirv.ImageFormatUnknown}
	e.require(spirv.KindDim.ByValue(uint32(image.Dim)))
	if e.Model == OpenCL {
		if image.Texel != e.m.Void || image.Sampled != 0 {
			e.fail("%v is no image type of OpenCL", t)
		}
		if e.capability(spirv.CapabilityImageBasic); image.Access == spirv.AccessQualifierReadWrite {
			e.capability(spirv.CapabilityImageReadWrite)
		}
		return e.intern(spirv.OpTypeImage, append(operands, id(image.Access))...)
	}
	if image.Texel != e.m.Float && image.Texel != e.m.I32 || image.Multisampled != 0 ||
		image.Sampled != ir.SampledImage && image.Sampled != ir.StorageImage {
		e.unlowered("the type "+t.String(), e.imagesPass())
	}
	if image.Sampled == ir.StorageImage && isBuffer {
		e.capability(spirv.CapabilityImageBuffer)
	} else if image.Sampled == ir.StorageImage && image.Dim == spirv.Dim1D {
		e.capability(spirv.CapabilityImage1D)
	}
	return e.intern(spirv.OpTypeImage, operands...)
}

// texelType is the one place where an integer can be signed: Vulkan matches it with the image's format.
func (e *emitter) texelType(image *ir.Type) id {
	if image.Name == ir.SignedImageType && image.Fields[0] == e.m.I32 {
		return e.intern(spirv.OpTypeInt, 32, 1)
	}
	return e.typeOf(image.Fields[0])
}

func (e *emitter) imageInstruction(v *ir.Value, op spirv.Op) {
	switch op {
	case spirv.OpConstantSampler:
		e.constantSampler(v)
	case spirv.OpSampledImage: // each use writes its own, because the two must share a block
	case spirv.OpImageSampleExplicitLod:
		e.sample(v)
	case spirv.OpImageRead, spirv.OpImageFetch, spirv.OpImageWrite:
		e.texelAccess(v, op)
	case spirv.OpImageQuerySize, spirv.OpImageQuerySizeLod, spirv.OpImageQueryFormat, spirv.OpImageQueryOrder,
		spirv.OpImageQueryLevels, spirv.OpImageQuerySamples:
		e.query(v, op)
	default:
		e.unsupported(v)
	}
}

func (e *emitter) constantSampler(v *ir.Value) {
	args := v.CallArgs()
	e.expect(v.Type.IsSampler() && len(args) == 3, v)
	for i, most := range [...]uint64{spirv.SamplerAddressingModeRepeatMirrored, 1, spirv.SamplerFilterModeLinear} {
		e.expect(args[i].Op == ir.OpConst && args[i].Bits <= most, v)
	}
	key := e.m.Intern(&ir.Value{Op: ir.OpAggregate, Type: v.Type, Args: args})
	if e.constants.get(key.ID) == 0 {
		e.constants.set(key.ID, e.global(spirv.OpConstantSampler, e.typeOf(v.Type), e.appendPath(nil, args)...))
	}
	e.alias(v, e.typeOf(v.Type), e.constants[key.ID])
}

// imageOperand returns the parameters of the image that a call takes first, of at least count operands.
func (e *emitter) imageOperand(v *ir.Value, count int) ir.Image {
	image, ok := v.Args[0].Type.Image()
	e.expect(ok && len(v.CallArgs()) >= count, v)
	return image
}

func (e *emitter) isCoordinate(t *ir.Type, image ir.Image, scalar *ir.Type) bool {
	return t.Scalar() == scalar && t.Lanes() >= image.Axes()+image.Arrayed && t.Lanes() <= 4
}

func (e *emitter) sample(v *ir.Value) {
	args, pair := v.CallArgs(), v.Args[0]
	if pair.Intrinsic(ir.CorePrefix) != "SampledImage" {
		e.unlowered("a sampled image that is not used at once", e.imagesPass())
	}
	image := e.imageOperand(pair, 2)
	e.expect(pair.Args[1].Type.IsSampler() && image.Dim != spirv.DimBuffer && image.Multisampled == 0 &&
		image.Sampled != ir.StorageImage && len(args) >= 4 && args[2].Op == ir.OpConst, v)
	e.expect(e.isCoordinate(args[1].Type, image, e.m.Float) || e.Model == OpenCL && e.isCoordinate(args[1].Type, image, e.m.I32), v)
	if gradient := args[3].Type; args[2].Bits == spirv.ImageOperandsGrad {
		e.expect(len(args) == 5 && args[4].Type == gradient && gradient.Scalar() == e.m.Float && gradient.Lanes() == image.Axes(), v)
	} else {
		e.expect(len(args) == 4 && args[2].Bits == spirv.ImageOperandsLod && args[3].Type == e.m.Float, v)
	}
	if e.Model == OpenCL && !args[3].IsZero() {
		e.capability(spirv.CapabilityImageMipmap)
	}
	t := e.intern(spirv.OpTypeSampledImage, e.typeOf(pair.Args[0].Type))
	sampled := e.temporary(spirv.OpSampledImage, t, e.operand(pair.Args[0]), e.operand(pair.Args[1]))
	e.readTexel(v, spirv.OpImageSampleExplicitLod, pair.Args[0].Type, e.appendImageOperands([]id{sampled, e.operand(args[1])}, args[2:]))
}

func (e *emitter) appendImageOperands(out []id, operands []*ir.Value) []id {
	for i, v := range operands {
		if i == 0 {
			out = append(out, uint32(v.Bits))
		} else {
			out = append(out, e.operand(v))
		}
	}
	return out
}

func (e *emitter) texelAccess(v *ir.Value, op spirv.Op) {
	count := 2
	if op == spirv.OpImageWrite {
		count++
	}
	image, args := e.imageOperand(v, count), v.CallArgs()
	e.expect(e.isCoordinate(args[1].Type, image, e.m.I32) && (op == spirv.OpImageFetch) == (image.Sampled == ir.SampledImage), v)
	rest, mask := args[count:], spirv.ImageOperandsSample
	if image.Multisampled == 0 {
		mask = spirv.ImageOperandsLod
	}
	if image.Multisampled != 0 || len(rest) > 0 {
		e.expect(len(rest) == 2 && rest[0] == e.m.Int32(mask) && rest[1].Type == e.m.I32, v)
		e.expect(image.Multisampled != 0 || op == spirv.OpImageFetch && image.Dim != spirv.DimBuffer, v)
	}
	operands := []id{e.operand(args[0]), e.operand(args[1])}
	if op != spirv.OpImageWrite {
		if op == spirv.OpImageRead && e.Model == Vulkan {
			e.capability(spirv.CapabilityStorageImageReadWithoutFormat)
		}
		e.readTexel(v, op, args[0].Type, e.appendImageOperands(operands, rest))
		return
	}
	if e.Model == Vulkan {
		e.capability(spirv.CapabilityStorageImageWriteWithoutFormat)
	}
	e.expect(v.Type == e.m.Void, v)
	texel := e.operand(args[2])
	if t := e.texelVector(v, args[0].Type, args[2].Type); t != e.typeOf(args[2].Type) {
		texel = e.temporary(spirv.OpBitcast, t, texel)
	}
	e.add(op, e.appendImageOperands(append(operands, texel), rest)...)
}

// texelVector returns the type in which a call reads or writes a value of type t.
func (e *emitter) texelVector(v *ir.Value, image, t *ir.Type) id {
	if e.Model == OpenCL {
		isDepth := t == e.m.Float && v.Intrinsic(ir.CorePrefix) != "ImageSampleExplicitLod"
		e.expect(isDepth || t.Lanes() == 4 && e.isNumber(t.Elem), v)
		return e.typeOf(t)
	}
	e.expect(t.Lanes() == 4 && t.Elem == image.Fields[0], v)
	return e.intern(spirv.OpTypeVector, e.texelType(image), 4)
}

func (e *emitter) readTexel(v *ir.Value, op spirv.Op, image *ir.Type, operands []id) {
	if t := e.texelVector(v, image, v.Type); t != e.typeOf(v.Type) {
		e.compute(v, spirv.OpBitcast, e.temporary(op, t, operands...))
	} else {
		e.compute(v, op, operands...)
	}
}

func (e *emitter) query(v *ir.Value, op spirv.Op) {
	image, args := e.imageOperand(v, 1), v.CallArgs()
	hasLevels := image.Dim != spirv.DimBuffer && image.Multisampled == 0 && image.Sampled != ir.StorageImage
	lanes, operands := 1, []id{e.operand(args[0])}
	switch op {
	case spirv.OpImageQuerySizeLod:
		e.expect(hasLevels && len(args) == 2 && args[1].Type == e.m.I32, v)
		lanes, operands = image.Axes()+image.Arrayed, append(operands, e.operand(args[1]))
	case spirv.OpImageQuerySize:
		e.expect(!hasLevels || e.Model == OpenCL, v)
		lanes = image.Axes() + image.Arrayed
	case spirv.OpImageQueryLevels:
		e.expect(hasLevels, v)
	case spirv.OpImageQuerySamples:
		e.expect(image.Multisampled != 0 && image.Dim == spirv.Dim2D, v)
	}
	e.expect(len(args) == len(operands) && v.Type.Scalar().Kind == ir.Int && !v.Type.IsBool() && v.Type.Lanes() == lanes, v)
	e.compute(v, op, operands...)
}
