package run

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ll2spv/spirv"
	"ll2spv/spirv/abi"
	"ll2spv/spirv/launch"
)

// pointerTo adds an object, and returns a register that points to it.
func (d *decoder) pointerTo(o *object) register {
	r := d.constant(d.addObject(o))
	d.origins[r] = o
	return r
}

func (d *decoder) allocate(size int) []byte {
	d.reserve(size, "make the kernel's arrays smaller")
	return make([]byte, size)
}

// arguments returns what an entry point is called with, which is nothing on Vulkan.
func (d *decoder) arguments(entry uint32) (values []*value) {
	for i, in := range d.module.Instructions[d.module.Index(entry)+1:] {
		if in.Op != spirv.OpFunctionParameter {
			break
		}
		t, arg, name := d.typeOf(in.Type), &d.Args[i], launch.Describe(&d.Kernel.Arguments[i])
		var registers []register
		switch {
		case arg.Kind() == abi.ImageArgument || arg.Kind() == abi.SamplerArgument:
			registers = append(registers, d.constant(d.handle(arg, name)))
		case t.Op != spirv.OpTypePointer:
			t.walk(0, func(scalar *dataType, offset int) {
				registers = append(registers, d.constant(launch.Load(arg.Data[offset:][:scalar.Size])))
			})
		case arg.Local > 0:
			o := &object{Object: Object{Name: name}, space: local, data: d.allocate(arg.Local), blank: true}
			d.localArguments[o] = &d.Kernel.Arguments[i]
			registers = append(registers, d.pointerTo(o))
		case arg.IsValue:
			registers = append(registers, d.pointerTo(initialized(&object{Object: Object{Name: name}, space: private, data: arg.Data})))
		case len(arg.Data) == 0:
			registers = append(registers, d.constant(0))
		default:
			isConstant := t.Operands[0] == spirv.StorageClassUniformConstant
			registers = append(registers, d.pointerTo(&object{Object: Object{Name: name}, data: arg.Data, constant: isConstant}))
		}
		values = append(values, &value{t, registers})
	}
	return values
}

// initialized makes each work-item's copy of a private object start as its data.
func initialized(o *object) *object {
	o.start = func(_ item, data []byte) { copy(data, o.data) }
	return o
}

// parameter returns what a callee sees of an argument: a copy, if it points to a struct passed by value.
func (d *decoder) parameter(id uint32, argument *value) *value {
	if !d.layout.IsByValue(id) {
		return argument
	}
	size := d.pointee(argument.dataType).Size
	own := &object{Object: Object{Name: d.nameOf(id)}, space: private, data: d.allocate(size), blank: true}
	copied := &value{argument.dataType, []register{d.pointerTo(own)}}
	d.copyMemory(copied, argument, d.constant(uint64(size)))
	return copied
}

func (d *decoder) nameOf(id uint32) string {
	if name, _, _ := strings.Cut(d.names[id], spirv.VariableMark); name != "" {
		return "'" + name + "'"
	}
	return fmt.Sprintf("variable %%%d", id)
}

// handle returns what a register holds for an image or a sampler.
func (d *decoder) handle(arg *launch.Arg, name string) uint64 {
	if arg.Image == nil {
		return uint64(arg.Sampler)
	}
	texels := &object{Object: Object{Name: name, IsImage: true}, data: arg.Data, written: true}
	d.images = append(d.images, newImage(arg, name, d.addObject(texels)))
	return uint64(len(d.images) - 1)
}

func (x *instruction) variable() []register {
	class, t := x.Operands[0], x.pointee(x.t)
	if v, ok := x.globals[x.Result]; ok { // Calls of one function never overlap, so they share its variables.
		return x.initializeLocal(v)
	}
	o := &object{space: spaceOf(class), constant: class == spirv.StorageClassUniformConstant}
	o.Name, o.Symbol = x.nameOf(x.Result), x.names[x.Result]
	builtIn, isBuiltIn := x.layout.Decoration(x.Result, spirv.DecorationBuiltIn)
	_, isBound := x.layout.Decoration(x.Result, spirv.DecorationBinding)
	switch {
	case isBuiltIn:
		o.space, o.data, o.written, o.start = private, x.allocate(t.Size), true, x.builtIn(builtIn, t)
	case isBound && t.Op != spirv.OpTypeImage && t.Op != spirv.OpTypeSampler:
		return []register{x.buffer(x.resource())}
	case isBound:
		resource := x.resource()
		o.Name, o.data = resource.Name, x.allocate(t.Size)
		launch.Store(o.data, x.handle(&resource.Arg, resource.Name))
	case class == spirv.StorageClassPushConstant:
		o.Name, o.data, o.constant = "the push constants", x.allocate(t.Size), true
		copy(o.data, x.PushConstants)
	default:
		o.data = x.allocate(x.usedSize())
		o.blank = !isCopy(o.Symbol) && (class == spirv.StorageClassFunction || o.space != global && len(x.Operands) == 1)
		x.localArguments[o] = x.argumentWithLength(t)
	}
	v := &value{x.t, []register{x.pointerTo(o)}}
	x.globals[x.Result] = v // now, as its initializer may point to it
	if class == spirv.StorageClassFunction {
		return x.initializeLocal(v)
	}
	if len(x.Operands) > 1 {
		x.initialize(initialized(o).data, x.Operands[1])
	}
	return v.registers
}

// usedSize returns that of a variable without any padding, so that an access there is still out of bounds.
func (x *instruction) usedSize() int {
	t := x.pointee(x.t)
	digits, isPadded := strings.CutPrefix(x.names[t.Result], spirv.UsedPrefix)
	if used, _ := strconv.Atoi(digits); isPadded && x.Operands[0] == spirv.StorageClassFunction && 0 < used && used < t.length {
		return min(used*t.Stride, t.Size)
	}
	return t.Size
}

// argumentWithLength returns the local argument that gives a Vulkan array its length, if any does.
func (d *decoder) argumentWithLength(array *dataType) *abi.Argument {
	id, isOpen := d.specIDs[array.Operand(1)]
	for i := range d.Kernel.Arguments {
		if a := &d.Kernel.Arguments[i]; array.Op == spirv.OpTypeArray && isOpen && a.ElementSize > 0 && a.SpecID == id {
			return a
		}
	}
	return nil
}

func (x *instruction) initializeLocal(variable *value) []register {
	if isCopy(x.names[x.Result]) {
		return variable.registers
	}
	size := x.usedSize()
	if len(x.Operands) > 1 {
		data := x.allocate(x.pointee(x.t).Size)
		x.initialize(data, x.Operands[1])
		x.willWrite(variable)
		x.emit(op{code: opEach, each: func(it item) { it.writeBytes(it.get(variable.first()), data[:size]) }})
	}
	if len(x.Operands) == 1 || x.isUninitialized(x.Operands[1]) {
		x.emit(op{code: opEach, each: func(it item) { forget(it.doubtsAt(it.get(variable.first()), uint64(size))) }})
	}
	return variable.registers
}

// initialize lays out a constant. It spares tables the registers that a value would take.
func (d *decoder) initialize(data []byte, id uint32) {
	in := d.module.Definition(id)
	switch t := d.typeOf(in.Type); in.Op {
	case spirv.OpConstantNull, spirv.OpUndef:
	case spirv.OpConstant:
		launch.Store(data[:t.Size], constantBits(in.Operands))
	case spirv.OpConstantComposite, spirv.OpSpecConstantComposite:
		defer d.descend()()
		for i, part := range in.Operands {
			_, offset := t.member(i)
			d.initialize(data[offset:], part)
		}
	default:
		registers := d.value(id).registers
		t.walk(0, func(scalar *dataType, offset int) {
			bits := d.registers[registers[0]]
			if d.isNarrowPointer(scalar) {
				bits = d.narrow(bits)
			}
			launch.Store(data[offset:][:scalar.Size], bits)
			registers = registers[1:]
		})
	}
}

// resource returns what the plan has at a variable's set and binding.
func (x *instruction) resource() *launch.Resource {
	set, _ := x.layout.Decoration(x.Result, spirv.DecorationDescriptorSet)
	binding, _ := x.layout.Decoration(x.Result, spirv.DecorationBinding)
	i := slices.IndexFunc(x.Resources, func(r launch.Resource) bool {
		return r.Set == int(set) && r.Binding == int(binding)
	})
	if i < 0 {
		refuse("the kernel uses set %d, binding %d, which the module's reflection does not describe", set, binding)
	}
	return &x.Resources[i]
}

// buffer returns a pointer to a resource, for a variable that is bound to it.
func (x *instruction) buffer(r *launch.Resource) register {
	if x.buffers[r] == 0 {
		x.buffers[r] = x.pointerTo(&object{Object: Object{Name: r.Name}, data: r.Data, padding: r.Padding})
	}
	if _, isCoherent := x.layout.Decoration(x.Result, spirv.DecorationCoherent); x.Strict && !isCoherent {
		x.origins[x.buffers[r]].incoherent = true
	}
	return x.buffers[r]
}
