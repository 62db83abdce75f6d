package builtins

import (
	"slices"
	"strings"

	"ll2spv/core/diag"
	"ll2spv/core/ir"
)

// namedType returns the zero of one of OpenCL C's scalar types. In the library a value stands for its type.
func (e *expander) namedType(name string) (value, bool) {
	var t *ir.Type
	switch strings.TrimPrefix(name, "u") {
	case "bool":
		t = e.I1
	case "char":
		t = e.I8
	case "short":
		t = e.I16
	case "int":
		t = e.I32
	case "long":
		t = e.I64
	case "half":
		t = e.Half
	case "float":
		t = e.Float
	case "double":
		t = e.Double
	case "size_t":
		return e.sizeType(), true
	default:
		return value{}, false
	}
	return value{Value: e.Zero(t), unsigned: name[0] == 'u' || t == e.I1}, true
}

func (e *expander) sizeType() value {
	return value{Value: e.Zero(e.IntType(e.PointerBits(ir.GlobalSpace))), unsigned: true}
}

func (e *expander) truth(holds bool) value { return value{Value: e.Bool(holds), unsigned: true} }

// primitive builds the functions that the library cannot define. docs/builtins.md describes them.
func (e *expander) primitive(name string, args []value) (value, bool) {
	if t, ok := e.namedType(name); ok {
		if len(args) == 1 {
			t = e.cast(args[0], t)
		}
		return t, true
	}
	switch name {
	case "true", "false":
		return e.truth(name == "true"), true
	case "result":
		e.require(e.result.Value != nil)
		return e.result, true
	case "event":
		return value{Value: e.Poison(e.TargetType("spirv.Event", nil))}, true
	case "has_events":
		event := e.TargetType("spirv.Event", nil)
		return e.truth(slices.ContainsFunc(e.Functions, func(f *ir.Function) bool { return f.Result() == event })), true
	case "opencl_version":
		return e.literal(e.Meta("opencl.ocl.version").Item(0).Item(0).AsInt()), true
	case "has_float_controls":
		return e.truth(e.Offers(ir.FloatControls)), true
	case "has_int64":
		return e.truth(e.Offers(ir.Int64)), true
	case "unsupported":
		diag.Fail(e.Pos, "%s has no translation for this target with these types", e.subject)
	}
	if len(args) == 0 {
		return value{}, false
	}
	for _, family := range [...]func(*expander, string, value, []value) value{
		(*expander).typePrimitive, (*expander).numberPrimitive, (*expander).memoryPrimitive,
	} {
		if result := family(e, name, args[0], args[1:]); result.Value != nil {
			return result, true
		}
	}
	return value{}, false
}

// typePrimitive asks about the type of x, or makes another of it.
func (e *expander) typePrimitive(name string, x value, rest []value) (result value) {
	switch name {
	case "lanes":
		return e.literal(x.Type.Lanes())
	case "width":
		return e.literal(x.Type.Scalar().Bits)
	case "space":
		return e.literal(int(x.Type.Space))
	case "is_unsigned":
		return e.truth(x.unsigned)
	case "is_real":
		return e.truth(x.isFloat())
	case "is_constant":
		return e.truth(x.Op == ir.OpConst || x.Op == ir.OpAggregate && x.Args[0].Op == ir.OpConst &&
			x.Value == e.ConstSplat(x.Type, x.Args[0]))
	case "same_type":
		return e.truth(x.Type == rest[0].Type)
	case "vector":
		return rest[0].with(e.Zero(e.vectorOf(x.Int(), rest[0].Type.Scalar())))
	case "pair":
		return value{Value: e.Zero(e.StructType(false, x.Type, x.Type))}
	case "pointee":
		e.require(x.pointee != nil)
		return value{Value: e.Zero(x.pointee), unsigned: x.unsigned}
	}
	return result
}

func (e *expander) numberPrimitive(name string, x value, rest []value) (result value) {
	switch name {
	case "cast":
		return e.cast(x, rest[0])
	case "signed", "unsigned":
		x = e.typed(x)
		e.require(x.isNumber())
		t := e.Like(x.Type, e.IntType(x.Type.Scalar().Bits))
		return value{Value: e.Cast(ir.OpBitCast, x.Value, t), unsigned: name == "unsigned"}
	case "as":
		t := e.Like(x.Type, rest[0].Type.Scalar())
		e.require(e.BitsOf(t) == e.BitsOf(x.Type))
		return rest[0].with(e.Cast(ir.OpBitCast, x.Value, t))
	case "member":
		e.require(x.Type.NumMembers() == 2)
		return x.with(e.Extract(x.Value, rest[0].Int()))
	case "pick":
		for i, option := range rest {
			option = e.typed(option)
			if i > 0 {
				chosen := e.binary(findOperator("=="), x, e.literal(i))
				option.Value = e.Select(chosen.Value, option.Value, result.Value)
			}
			result = option
		}
	case "polynomial":
		result = rest[len(rest)-1]
		for _, coefficient := range slices.Backward(rest[:len(rest)-1]) {
			result = e.apply("mad", x, result, coefficient)
		}
	case "rounded":
		return decorate(x, "rounding", [...]string{"RTE", "RTZ", "RTP", "RTN"}[rest[0].Int()])
	case "saturated":
		return decorate(x, "saturate", "")
	}
	return result
}

func decorate(call value, name, text string) value {
	var attrs ir.Attrs
	if old := call.CallAttrs(); old != nil {
		attrs = old.FuncAttrs
	}
	call.Aux = &ir.CallAttrs{FuncAttrs: attrs.With(ir.Attr{Name: name, Quoted: true, Arg: text})}
	return call
}

func (e *expander) memoryPrimitive(name string, p value, rest []value) (result value) {
	switch name {
	case "to":
		e.require(p.Type.Kind == ir.Pointer)
		return value{Value: p.Value, pointee: rest[0].Type, unsigned: rest[0].unsigned}
	case "load":
		return value{Value: e.Load(p.pointee, p.Value, e.SizeOf(p.pointee.Scalar())), unsigned: p.unsigned}
	case "store":
		e.Store(rest[0].Value, p.Value, e.SizeOf(rest[0].Type.Scalar()))
		return rest[0]
	case "at_entry":
		entry := e.Func.Blocks[0]
		e.Block.Values = e.Block.Values[:len(e.Block.Values)-1]
		entry.Values, p.Block = slices.Insert(entry.Values, 0, p.Value), entry
		return p
	case "null":
		return value{Value: e.Zero(e.PointerType(ir.Space(p.Int())))}
	case "generic":
		return value{Value: e.Cast(ir.OpAddrSpaceCast, p.Value, e.PointerType(ir.GenericSpace))}
	case "private":
		return value{Value: e.Alloca(p.Type), pointee: p.Type}
	case "local":
		t := e.ArrayType(rest[0].Int(), p.Type)
		if e.scratch[t] == nil {
			g := e.NewGlobal("group.scratch", t, ir.LocalSpace)
			g.Linkage, g.Init, g.Pos, g.Align = "internal", e.Undef(t), e.Pos, e.AlignOf(t)
			e.scratch[t] = g.Value
		}
		return value{Value: e.scratch[t], pointee: p.Type, unsigned: p.unsigned}
	}
	return result
}
