package emit

import (
	"slices"

	"ll2spv/internal/core/ir"
	"ll2spv/internal/spirv"
)

// A function is one that the output has.
type function struct {
	*ir.Function
	id id
	// calls has one call of each function that this one calls, intrinsics aside.
	calls    []*ir.Value
	isCalled bool
	// variables are those at module scope that the body names.
	variables []*variable
	// fusible says that a product feeds a sum, and that the IR does not let the driver fuse them.
	fusible bool
	// visit marks the function in a walk over the calls.
	visit int
	// lastCaller spares calls its repeats.
	lastCaller *function
}

// A variable is an OpVariable at module scope.
type variable struct {
	id    id
	class uint32
	// lastUser and lastEntry spare the lists of variables their repeats.
	lastUser, lastEntry *function
}

// body is the state of the function being written.
type body struct {
	f         *function
	values    table[id]
	labels    table[id]
	uses      table[int32]
	absorbed  table[bool]      // see insert
	seenIn    table[*ir.Value] // by block, the last phi that took a value from it
	line      Location
	scratch   []id
	numLocals int
}

// collect returns the roots and all that they call, in the module's order.
func (e *emitter) collect(isRoot func(*ir.Function) bool) (all []*function) {
	var queue []*function
	reach := func(f *ir.Function) *function {
		if e.functions.get(f.ID) == nil {
			queue = append(queue, e.functions.set(f.ID, &function{Function: f}))
		}
		return e.functions[f.ID]
	}
	for _, f := range e.m.Functions {
		if isRoot(f) {
			reach(f)
		}
	}
	for i := 0; i < len(queue); i++ {
		f := queue[i]
		for v := range f.Instructions() {
			if called := v.Callee(); called != nil && !isIntrinsic(called) {
				if callee := reach(called); callee.lastCaller != f {
					callee.lastCaller, callee.isCalled, f.calls = f, true, append(f.calls, v)
				}
			}
		}
	}
	for _, source := range e.m.Functions {
		if f := e.functions.get(source.ID); f != nil {
			f.id, all = e.w.NewID(), append(all, f)
		}
	}
	return all
}

// callTree returns a kernel and all that it calls. Neither model allows a cycle in it.
func (e *emitter) callTree(kernel *function) (tree []*function) {
	type frame struct {
		f    *function
		next int
	}
	open := 2*int(kernel.id) + 1 // the mark while a function is on the stack; after that, one more
	kernel.visit = open
	for stack := []frame{{f: kernel}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if top.next == len(top.f.calls) {
			top.f.visit, tree, stack = open+1, append(tree, top.f), stack[:len(stack)-1]
			continue
		}
		call := top.f.calls[top.next]
		top.next++
		if callee := e.functions[call.Callee().ID]; callee.visit == open {
			e.at(call.Pos)
			e.fail("@%s is recursive, which %v does not allow; rewrite it as a loop", callee.Name, e.Model)
		} else if callee.visit != open+1 {
			callee.visit, stack = open, append(stack, frame{f: callee})
		}
	}
	return tree
}

// entryPoint declares one. It must come last, because its interface depends on the final version.
func (e *emitter) entryPoint(model uint32, entry id, kernel *function, tree []*function) {
	if e.at(kernel.Pos); kernel.Result() != e.m.Void {
		e.fail("the kernel @%s returns %v; make it return void", kernel.Name, kernel.Result())
	}
	var used []id
	pushConstants := 0
	for _, f := range tree {
		for _, v := range f.variables {
			if v.lastEntry == kernel {
				continue
			}
			if v.lastEntry = kernel; v.class == spirv.StorageClassInput || e.version >= spirv.Version14 {
				used = append(used, v.id)
			}
			if v.class == spirv.StorageClassPushConstant {
				pushConstants++
			}
		}
	}
	e.limit(pushConstants, 1, "block of push constants in a kernel")
	e.w.AddText(spirv.SectionEntryPoints, spirv.OpEntryPoint, []id{model, entry}, kernel.Name, used...)
}

// executionMode gives an entry point the three numbers of a kernel's metadata, if it has that.
func (e *emitter) executionMode(entry id, mode uint32, size *ir.Metadata) {
	if size != nil {
		xyz := workgroupSize(size)
		e.w.Add(spirv.SectionExecutionModes, spirv.OpExecutionMode, entry, mode, id(xyz[0]), id(xyz[1]), id(xyz[2]))
	}
}

const requiredSize = "reqd_work_group_size"

func workgroupSize(md *ir.Metadata) (size [3]int) {
	for i := range size {
		size[i] = max(md.Item(i).AsInt(), 1)
	}
	return size
}

// newVariable declares a variable at module scope, with no or one initializer.
func (e *emitter) newVariable(name string, class uint32, t id, initializer ...id) *variable {
	e.numGlobals++
	e.limit(e.numGlobals, maxGlobals, "global variables")
	v := &variable{class: class}
	v.id = e.global(spirv.OpVariable, e.pointerTo(class, t), append([]id{class}, initializer...)...)
	e.name(v.id, name)
	return v
}

// use returns the id of a variable that the function is about to name.
func (e *emitter) use(v *variable) id {
	if v.lastUser != e.f {
		v.lastUser, e.f.variables = e.f, append(e.f.variables, v)
	}
	return v.id
}

// input writes a load of a built-in variable.
func (e *emitter) input(v *ir.Value, builtIn *spirv.Entry, t *ir.Type) {
	if v.Type != t || len(v.CallArgs()) > 0 {
		e.fail("@%s must take nothing and return %v", v.CalleeName(), t)
	}
	if e.inputs[builtIn.Value] == nil {
		e.require(builtIn)
		name := e.choose("__spirv_BuiltIn", "") + builtIn.Name
		e.inputs[builtIn.Value] = e.newVariable(name, spirv.StorageClassInput, e.typeOf(t))
		e.decorate(e.inputs[builtIn.Value].id, spirv.DecorationBuiltIn, builtIn.Value)
	}
	e.compute(v, spirv.OpLoad, e.use(e.inputs[builtIn.Value]))
}

// begin makes f the current function.
func (e *emitter) begin(f *function) {
	e.at(f.Pos)
	e.f, e.numLocals = f, 0
	e.values.reset(f.NumValues())
	e.uses.reset(f.NumValues())
	e.absorbed.reset(f.NumValues())
	e.labels.reset(f.NumBlocks())
	e.seenIn.reset(f.NumBlocks())
}

// header writes OpFunction and the parameters, whose types are given.
func (e *emitter) header(section spirv.Section, self id, params []id) {
	f := e.f
	if f.Elem.Variadic {
		e.fail("SPIR-V has no variadic functions; give @%s a fixed list of parameters", f.Name)
	}
	e.limit(len(params), maxParameters, "parameters")
	result, control := e.typeOf(f.Result()), uint32(spirv.FunctionControlNone)
	if f.FuncAttrs.Has("alwaysinline") {
		control = spirv.FunctionControlInline
	} else if f.FuncAttrs.Has("noinline") {
		control = spirv.FunctionControlDontInline
	}
	signature := e.intern(spirv.OpTypeFunction, slices.Concat([]id{result}, params)...)
	e.w.Add(section, spirv.OpFunction, result, self, control, signature)
	e.name(self, f.Name)
	for i, param := range f.Params {
		e.w.Add(section, spirv.OpFunctionParameter, params[i], e.idOf(param))
	}
}

// blocks writes the body. local gives the type of an alloca's variable.
func (e *emitter) blocks(local func(alloca *ir.Value) id) {
	e.add(spirv.OpLabel, e.label(e.f.Blocks[0]))
	for v := range e.f.Instructions() {
		for _, arg := range v.Args {
			if arg.Block != nil {
				e.uses[arg.ID]++
			}
		}
		if v.Op == ir.OpAlloca {
			e.at(v.Pos)
			e.numLocals++
			e.limit(e.numLocals, maxLocals, "variables in a function")
			e.define(v, spirv.OpVariable, e.pointerTo(spirv.StorageClassFunction, local(v)), spirv.StorageClassFunction)
		}
	}
	for i, b := range e.f.Blocks {
		if i > 0 {
			e.at(b.Pos)
			e.add(spirv.OpLabel, e.label(b))
		}
		e.line = Location{}
		e.absorbInserts(b)
		for _, v := range b.Values {
			if v.Pos != 0 {
				e.at(v.Pos)
			}
			if v.Op != ir.OpAlloca {
				e.debugLine(v.Pos)
				e.instruction(v)
			}
		}
	}
	e.add(spirv.OpFunctionEnd)
}

// allocated returns the type of all that an alloca reserves.
func (e *emitter) allocated(alloca *ir.Value) *ir.Type {
	switch {
	case len(alloca.Args) == 0 || alloca.Args[0].Op == ir.OpConst && alloca.Args[0].Bits == 1:
		return alloca.Elem
	case alloca.Args[0].Op != ir.OpConst:
		e.at(alloca.Pos)
		e.fail("SPIR-V has no arrays of run-time length; give this alloca a constant size")
	}
	return e.m.ArrayType(int(min(alloca.Args[0].Bits, ir.MaxSize)), alloca.Elem)
}

func (e *emitter) label(b *ir.Block) id {
	if e.labels[b.ID] == 0 {
		e.labels[b.ID] = e.w.NewID()
		e.name(e.labels[b.ID], b.Name)
	}
	return e.labels[b.ID]
}

// idOf returns the id that v has or is going to have.
func (e *emitter) idOf(v *ir.Value) id {
	if v.IsConst() {
		return e.constant(v)
	}
	if e.values[v.ID] == 0 {
		e.values[v.ID] = e.w.NewID()
		e.name(e.values[v.ID], v.Name)
	}
	return e.values[v.ID]
}

// operand returns v as a value of type typeOf(v.Type).
func (e *emitter) operand(v *ir.Value) id {
	if v.Type.Kind == ir.Pointer {
		return e.pointerValue(v)
	}
	return e.idOf(v)
}

// add writes an instruction that has no result.
func (e *emitter) add(op spirv.Op, operands ...id) { e.w.Add(spirv.SectionFunctions, op, operands...) }

// temporary writes an instruction whose result stands for no value of the IR.
func (e *emitter) temporary(op spirv.Op, t id, operands ...id) id {
	return e.write(e.w.NewID(), op, t, operands)
}

// define writes the instruction that yields v.
func (e *emitter) define(v *ir.Value, op spirv.Op, t id, operands ...id) id {
	if v.IsConst() {
		return e.constants.set(v.ID, e.temporary(op, t, operands...))
	}
	return e.write(e.idOf(v), op, t, operands)
}

// compute is define for a value whose type needs no thought.
func (e *emitter) compute(v *ir.Value, op spirv.Op, operands ...id) id {
	return e.define(v, op, e.typeOf(v.Type), operands...)
}

// alias lets v be another name for a value of type t.
func (e *emitter) alias(v *ir.Value, t, other id) {
	switch {
	case v.IsConst():
		e.constants.set(v.ID, other)
	case e.values[v.ID] == 0:
		e.values[v.ID] = other
	default: // a phi has already named it
		e.define(v, spirv.OpCopyObject, t, other)
	}
}

func (e *emitter) write(result id, op spirv.Op, t id, operands []id) id {
	if e.inConstant {
		e.specOperation(result, op, t, operands)
		return result
	}
	e.scratch = append(append(e.scratch[:0], t, result), operands...)
	e.add(op, e.scratch...)
	return result
}
