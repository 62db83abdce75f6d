// Package images lowers the builtins that take an image or a sampler, for OpenCL and for Vulkan.
package images

import (
	"slices"
	"strings"

	"ll2spv/internal/core/diag"
	"ll2spv/internal/core/flow"
	"ll2spv/internal/core/ir"
	"ll2spv/internal/core/mangle"
	"ll2spv/internal/spirv"
)

// An action is what a builtin does.
type action uint8

const (
	none    action = iota
	literal        // makes a sampler from its mask
	pairing        // joins an image and a sampler
	read
	write
	width
	height
	depth
	layers
	dimensions // all but the layers
	size       // all
	channelOrder
	channelType
	levels
	samples
)

const (
	samplerInitializer = "__translate_sampler_initializer"
	spirvPrefix        = "__spirv_"
)

var actions = [...]struct {
	prefix string
	action action
}{
	{samplerInitializer, literal}, {"read_image", read}, {"write_image", write},
	{"get_image_width", width}, {"get_image_height", height}, {"get_image_depth", depth},
	{"get_image_array_size", layers}, {"get_image_dim", dimensions},
	{"get_image_channel_order", channelOrder}, {"get_image_channel_data_type", channelType},
	{"get_image_num_mip_levels", levels}, {"get_image_num_samples", samples},
	{"__spirv_SampledImage", pairing}, {"__spirv_ImageSampleExplicitLod", read}, {"__spirv_ImageRead", read},
	{"__spirv_ImageWrite", write}, {"__spirv_ImageQuerySize", size},
	{"__spirv_ImageQueryOrder", channelOrder}, {"__spirv_ImageQueryFormat", channelType},
	{"__spirv_ImageQueryLevels", levels}, {"__spirv_ImageQuerySamples", samples},
}

// A builtin is what the name of a declared function says.
type builtin struct {
	action   action
	name     string
	unsigned bool
}

func (b builtin) isSPIRV() bool { return strings.HasPrefix(b.name, spirvPrefix) }

// builtins maps declarations to their meaning. It is empty if the module has nothing to do with images.
type builtins map[*ir.Function]builtin

func findBuiltins(m *ir.Module) builtins {
	found := builtins{}
	for _, f := range m.Functions {
		if !f.IsDeclaration() || f.Name != samplerInitializer && !slices.ContainsFunc(f.Elem.Fields, isHandle) {
			continue
		}
		name, params := mangle.Demangle(f.Name)
		for _, a := range actions {
			if strings.HasPrefix(name, a.prefix) {
				unsigned := strings.HasSuffix(name, "imageui") || strings.Contains(name, "_Ru") ||
					a.action == write && len(params) > 2 && params[2].Unsigned
				if found[f] = (builtin{a.action, name, unsigned}); a.action <= pairing {
					f.FuncAttrs = ir.Attrs{{Name: "memory", Arg: "none"}}
				}
			}
		}
	}
	return found
}

func isHandle(t *ir.Type) bool {
	_, isImage := t.Image()
	return isImage || t.IsSampler()
}

// A call is one use of an image, whichever way it is spelled.
type call struct {
	builtin
	*ir.Value
	ir.Image
	image, sampler, coordinate, texel *ir.Value
	// detail is the level or two gradients of a read, the sample of a multisampled image, or the level of a query.
	detail []*ir.Value
}

// parse takes a call apart. It returns nil if v does not use an image.
func (bs builtins) parse(v *ir.Value) *call {
	b := bs[v.Callee()]
	if b.action <= pairing {
		return nil
	}
	c, args := &call{builtin: b, Value: v}, v.CallArgs()
	take := func() (arg *ir.Value) {
		c.check(len(args) > 0)
		arg, args = args[0], args[1:]
		return arg
	}
	if c.image = take(); bs[c.image.Callee()].action == pairing && len(c.image.CallArgs()) == 2 {
		c.image, c.sampler = c.image.Args[0], c.image.Args[1]
	} else if len(args) > 0 && args[0].Type.IsSampler() {
		c.sampler = take()
	}
	var isImage bool
	c.Image, isImage = c.image.Type.Image()
	c.check(isImage && c.image.Type.Name != ir.SampledImageType && c.Arrayed <= 1)
	if b.action == read || b.action == write {
		c.coordinate = take()
		c.check(c.coordinate.Type.Scalar().Bits == 32 && c.coordinate.Type.Lanes() >= c.Axes()+c.Arrayed)
		if b.action == write {
			if !b.isSPIRV() && len(args) > 1 {
				c.detail = append(c.detail, take())
			}
			c.texel = take()
		}
		if c.check(c.texelType().Scalar().Bits > 1); b.isSPIRV() && len(args) > 0 {
			mask := take().Bits
			c.unsigned = mask&spirv.ImageOperandsZeroExtend != 0 || c.unsigned && mask&spirv.ImageOperandsSignExtend == 0
		}
	}
	c.detail = append(c.detail, args...)
	return c
}

func (c *call) check(holds bool) {
	if !holds {
		diag.Fail(c.Pos, "%s is no builtin with the type %v; declare it as clang does", c.name, c.Elem)
	}
}

func (c *call) texelType() *ir.Type {
	if c.texel != nil {
		return c.texel.Type
	}
	return c.Type
}

// The bits of a sampler_t.
const (
	normalizedBit  = 0x01
	addressingBits = 0x0e // twice SPIR-V's addressing mode
	nearestBit     = 0x10
	linearBit      = 0x20
)

// samplerMask returns the value of a literal sampler, if v is one.
func (bs builtins) samplerMask(v *ir.Value) (mask int, ok bool) {
	if bs[v.Callee()].action != literal {
		return 0, false
	}
	value := v.Args[0]
	if value.Op != ir.OpConst || !v.Type.IsSampler() ||
		value.Bits&addressingBits>>1 > spirv.SamplerAddressingModeRepeatMirrored {
		diag.Fail(v.Pos, "a sampler must be a kernel's argument, or a constant made of the CLK_ flags")
	}
	if mask = value.Int() & (normalizedBit | addressingBits | linearBit); mask&linearBit == 0 {
		mask |= nearestBit
	}
	return mask, true
}

// eachFunction visits the functions that have an image or sampler, once no call takes one from a choice.
func (bs builtins) eachFunction(m *ir.Module, visit func(*ir.Function)) {
	if len(bs) == 0 {
		return
	}
	for _, f := range m.Definitions() {
		if f.Contains(func(v *ir.Value) bool { return isHandle(v.Type) || bs[v.Callee()].action != none }) {
			flow.Order(f)
			bs.resolveChoices(f)
			visit(f)
			f.RemoveDeadCode() // such as the literal samplers and pairs that no call takes any longer
		}
	}
}

// instruction builds a SPIR-V instruction whose result depends on its operands alone.
func instruction(b *ir.Builder, name string, t *ir.Type, args ...*ir.Value) *ir.Value {
	return b.CallPure(ir.CorePrefix+name, t, args...)
}

// sample builds a read through a sampler.
func (c *call) sample(b *ir.Builder, t *ir.Type, image, sampler, coordinate *ir.Value) *ir.Value {
	// As impure, the pair is never shared between blocks, where it could end up in a phi.
	pair := b.CallImpure(ir.CorePrefix+"SampledImage",
		b.TargetType(ir.SampledImageType, image.Type.Fields, image.Type.Ints...), image, sampler)
	args := []*ir.Value{pair, coordinate, b.Int32(spirv.ImageOperandsLod), b.Zero(b.Float)}
	if len(c.detail) > 0 {
		if args = append(args[:3], c.detail...); len(c.detail) > 1 {
			args[2] = b.Int32(spirv.ImageOperandsGrad)
			args[3], args[4] = leading(b, args[3], c.Axes()), leading(b, args[4], c.Axes())
		}
	}
	return instruction(b, "ImageSampleExplicitLod", t, args...)
}

// sampleOperands returns the image operands of an access without a sampler.
func (c *call) sampleOperands(b *ir.Builder) []*ir.Value {
	if len(c.detail) == 0 {
		return nil
	}
	if c.Multisampled == 0 {
		diag.Fail(c.Pos, "a mipmap level can be chosen only in a read with a sampler; use level 0")
	}
	return []*ir.Value{b.Int32(spirv.ImageOperandsSample), c.detail[0]}
}

// leading returns the first lanes of a vector.
func leading(b *ir.Builder, v *ir.Value, lanes int) *ir.Value {
	switch {
	case v.Type.Lanes() <= lanes:
		return v
	case lanes == 1:
		return b.Extract(v, 0)
	}
	return b.Shuffle(v, v, []int{0, 1, 2, 3}[:lanes]...)
}

// extent builds the size of an image, with the number of layers last.
func (c *call) extent(b *ir.Builder, image *ir.Value) *ir.Value {
	t, level := b.I32, b.Int32(0)
	if lanes := c.Axes() + c.Arrayed; lanes > 1 {
		t = b.VectorType(lanes, b.I32)
	}
	if c.action == size && len(c.detail) > 0 {
		level = c.detail[0]
	}
	if own, _ := image.Type.Image(); c.Dim == spirv.DimBuffer || c.Multisampled != 0 || own.Sampled == ir.StorageImage {
		return instruction(b, "ImageQuerySize", t, image)
	}
	return instruction(b, "ImageQuerySizeLod", t, image, level)
}

// query builds the answer to a question about an image's shape.
func (c *call) query(b *ir.Builder, image *ir.Value) *ir.Value {
	c.check(c.Type.Scalar().Kind == ir.Int)
	switch c.action {
	case levels:
		return instruction(b, "ImageQueryLevels", c.Type, image)
	case samples:
		return instruction(b, "ImageQuerySamples", c.Type, image)
	}
	extent, first, end := c.extent(b, image), 0, c.Axes()
	switch c.action {
	case width, height, depth:
		first = int(c.action - width)
	case layers:
		first, end = end, end+c.Arrayed
	case size:
		end += c.Arrayed
	}
	if c.check(first < end); extent.Type == c.Type && end-first == c.Type.Lanes() {
		return extent
	}
	return b.Gather(c.Type, func(i int) *ir.Value {
		if first+i >= end {
			return b.Zero(c.Type.Scalar())
		}
		return b.Resize(ir.OpZExt, b.Extract(extent, first+i), c.Type.Scalar())
	})
}

// channelBase is the difference between OpenCL C's number for a channel order or type, and SPIR-V's.
func (c *call) channelBase() int {
	const firstOrder, firstType = 0x10B0, 0x10D0
	if c.check(c.Type.Kind == ir.Int && c.Type.Bits == 32); c.action == channelOrder {
		return firstOrder
	}
	return firstType
}
