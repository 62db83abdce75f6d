package run

import (
	"math"
	"slices"
	"strings"

	"ll2spv/internal/spirv"
	"ll2spv/internal/spirv/launch"
)

// An image is an image argument.
type image struct {
	*launch.Arg
	name    string
	pointer uint64
	// size is 1 in the dimensions that the image lacks.
	size    [3]int
	channel wideNumbers
	// components has, for each channel in memory, its place in RGBA.
	components []int
	// border is the colour outside the image, and has the components that the image lacks.
	border colour
}

// A colour is RGBA. A float64 holds a channel of any type exactly.
type colour = vector

func newImage(arg *launch.Arg, name string, pointer uint64) *image {
	im := &image{Arg: arg, name: name, pointer: pointer, size: [3]int{1, 1, 1}}
	copy(im.size[:], arg.Size)
	im.channel = wideNumbers{&dataType{bits: 8 * arg.Type.Size(), isFloat: arg.Type.IsFloat()}, arg.Type.IsSigned()}
	for _, letter := range arg.Image.Order {
		im.components = append(im.components, strings.IndexRune("rgba", letter))
	}
	im.border[3] = float64(truth(!strings.Contains(arg.Image.Order, "a")))
	return im
}

func (x *instruction) imageOp() []register {
	switch x.Op {
	case spirv.OpImageRead, spirv.OpImageFetch, spirv.OpImageSampleExplicitLod:
		return x.readImage()
	case spirv.OpImageWrite:
		return x.writeImage()
	case spirv.OpImageQuerySize, spirv.OpImageQuerySizeLod:
		return x.query(func(im *image, lane int) int { return im.size[lane] })
	case spirv.OpImageQueryOrder:
		return x.query(func(im *image, _ int) int { return int(im.ChannelOrder() - launch.FirstChannelOrder) })
	case spirv.OpImageQueryFormat:
		return x.query(func(im *image, _ int) int { return int(im.ChannelDataType() - launch.FirstChannelDataType) })
	case spirv.OpImageQueryLevels, spirv.OpImageQuerySamples:
		return x.query(func(*image, int) int { return 1 })
	}
	return nil
}

func (x *instruction) query(answer func(im *image, lane int) int) []register {
	handle := x.arg(0).first()
	return x.each(func(it item, result []register) {
		for lane, r := range result {
			it.set(r, uint64(answer(it.images[it.get(handle)], lane)))
		}
	})
}

func (x *instruction) readImage() []register {
	t, source, coordinates := x.t, x.arg(0), x.arg(1)
	imageType, isSampled := source.dataType, source.Op == spirv.OpTypeSampledImage
	if isSampled {
		imageType = x.typeOf(source.Operands[0])
	}
	const arrayedOperand = 3
	isArray := imageType.Operands[arrayedOperand] != 0
	return x.each(func(it item, result []register) {
		im := it.images[it.get(source.first())]
		var c colour
		if isSampled {
			im.sample(it, &c, launch.Sampler(it.get(source.registers[1])), coordinates, isArray)
		} else if texel, ok := im.locate(it, coordinates, read); ok {
			it.touch(im.pointer+uint64(texel*im.texelSize()), uint64(im.texelSize()), read)
			im.fetch(&c, texel)
		}
		for i, r := range result {
			switch {
			case !t.isFloat:
				it.set(r, uint64(int64(c[i]))&t.mask())
			case t.bits == 32:
				it.set(r, bits32(float32(c[i])))
			default:
				it.set(r, t.round(c[i]))
			}
		}
	})
}

func (x *instruction) writeImage() []register {
	handle, coordinates, texel := x.arg(0).first(), x.arg(1), x.arg(2)
	return x.each(func(it item, _ []register) {
		im := it.images[it.get(handle)]
		index, ok := im.locate(it, coordinates, write)
		if !ok {
			return
		}
		var bytes [16]byte
		size := im.channel.bits / 8
		for i, component := range im.components {
			launch.Store(bytes[i*size:][:size], im.encode(texel.dataType, it.get(texel.lane(component))))
		}
		it.writeBytes(im.pointer+uint64(index*im.texelSize()), bytes[:im.texelSize()])
	})
}

func (im *image) texelSize() int { return len(im.components) * im.channel.bits / 8 }

// locate returns the index of the texel at integer coordinates. If there is none, it reports that.
func (im *image) locate(it item, coordinates value, how access) (index int, ok bool) {
	var at [3]int
	for axis := range im.Size {
		at[axis] = int(coordinates.signed(it.get(coordinates.registers[axis])))
	}
	if index = im.index(at); index < 0 {
		im.overrun(it, at, how)
	}
	return index, index >= 0
}

func (im *image) index(at [3]int) int {
	if uint(at[0]) >= uint(im.size[0]) || uint(at[1]) >= uint(im.size[1]) || uint(at[2]) >= uint(im.size[2]) {
		return -1
	}
	return at[0] + im.size[0]*(at[1]+im.size[1]*at[2])
}

func (im *image) overrun(it item, at [3]int, how access) {
	if it.isNew(launch.OutOfBounds) {
		it.report(launch.OutOfBounds, "%s texel %s of %s, whose size is %s", how.verb(),
			tuple(slices.Clone(at[:len(im.Size)])), im.name, tuple(im.Size))
	}
}

// fetch reads a texel, or the border if the index is negative.
func (im *image) fetch(c *colour, index int) {
	if *c = im.border; index < 0 {
		return
	}
	size := uint64(im.channel.bits / 8)
	bytes := im.Data[index*im.texelSize():]
	for i, component := range im.components {
		switch bits := loadBits(bytes[uint64(i)*size:], size); {
		case im.Image.Normalized:
			c[component] = float64(im.channel.toFraction(bits))
		case im.channel.isFloat:
			c[component] = im.channel.float(bits)
		default:
			c[component] = float64(int64(im.channel.extend(bits).low))
		}
	}
}

// encode converts a component of some type to a channel.
func (im *image) encode(t *dataType, bits uint64) uint64 {
	switch {
	case !t.isFloat:
		return im.channel.saturate(wideNumbers{t, im.channel.isSigned}.extend(bits))
	case im.channel.isFloat:
		return im.channel.round(t.float(bits))
	case im.Image.Normalized:
		return im.channel.fromFraction(float32(t.float(bits)))
	}
	return im.channel.fromFloat(math.Trunc(t.float(bits)))
}

// sample reads through a sampler, by the rules of OpenCL, with which those of Vulkan agree.
func (im *image) sample(it item, c *colour, sampler launch.Sampler, coordinates value, isArray bool) {
	var at [3]int
	var weights [3]float64 // of the next texel along each axis
	isLinear, axes := sampler&launch.FilterLinear != 0 && coordinates.isFloat, len(im.Size)-int(truth(isArray))
	for axis := range im.Size {
		bits := it.get(coordinates.registers[axis])
		if at[axis] = int(coordinates.signed(bits)); coordinates.isFloat {
			u := float32(coordinates.float(bits))
			if axis == axes {
				u = float32(math.RoundToEven(float64(u)))
			} else {
				u = unnormalize(u, sampler, im.size[axis]) - 0.5*float32(truth(isLinear))
			}
			floor := math.Floor(fmin(fmax(float64(u), math.MinInt32), math.MaxInt32))
			at[axis], weights[axis] = int(floor), float64(u)-floor
		}
	}
	if isArray {
		at[axes] = min(max(at[axes], 0), im.size[axes]-1)
	}
	if isLinear {
		im.blend(c, sampler, at, weights[:axes])
		return
	}
	if sampler&launch.AddressMask == launch.AddressNone && im.index(at) < 0 {
		im.overrun(it, at, read)
	}
	im.fetch(c, im.address(at, sampler))
}

func unnormalize(u float32, sampler launch.Sampler, size int) float32 {
	switch mode := sampler & launch.AddressMask; {
	case sampler&launch.NormalizedCoordinates == 0:
		return u
	case mode == launch.AddressRepeat:
		u -= float32(math.Floor(float64(u)))
	case mode == launch.AddressMirroredRepeat:
		u = float32(math.Abs(math.Remainder(float64(u), 2)))
	}
	return float32(u * float32(size))
}

// address returns the index of the texel that a sampler takes for a position, or -1 for the border.
func (im *image) address(at [3]int, sampler launch.Sampler) int {
	for axis, size := range im.size {
		switch sampler & launch.AddressMask {
		case launch.AddressClamp:
		case launch.AddressRepeat:
			at[axis] = (at[axis]%size + size) % size
		default:
			at[axis] = min(max(at[axis], 0), size-1)
		}
	}
	return im.index(at)
}

// blend weighs the texels at the corners of a cell.
func (im *image) blend(c *colour, sampler launch.Sampler, origin [3]int, weights []float64) {
	for corner := range 1 << len(weights) {
		at, weight := origin, 1.0
		for axis, w := range weights {
			if corner>>axis&1 != 0 {
				at[axis], weight = at[axis]+1, weight*w
			} else {
				weight *= 1 - w
			}
		}
		var texel colour
		im.fetch(&texel, im.address(at, sampler))
		*c = c.plus(texel, weight)
	}
}
