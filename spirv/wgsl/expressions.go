package wgsl

import (
	"slices"
	"strconv"
	"strings"

	"ll2spv/spirv"
)

const laneNames = "xyzw"

// natural prints a value with the sign that it has.
func (f *function) natural(v id) expression {
	in := f.Definition(v)
	switch {
	case f.isConstant(v):
		return f.constant(v, false)
	case !f.isPlace(in):
		return f.values[f.variable(v)].expression
	case in.Op == spirv.OpLoad:
		return f.reference(in.Operands[0])
	case in.Op == spirv.OpBitcast && f.lanes(in.Type) == 1:
		return expression{text: f.specialFloat(f.Definition(in.Operands[0]).Operand(0))}
	case in.Op != spirv.OpCompositeExtract:
		return f.compute(in)
	}
	return f.member(in.Operands[0], in.Operands[1:]...)
}

// as prints a value, with a sign if it is an integer.
func (f *function) as(v id, signed bool) expression {
	switch t := f.typeOf(v); {
	case !f.isInteger(t):
		return f.natural(v)
	case f.isConstant(v):
		return f.constant(v, signed)
	default:
		return f.convert(f.natural(v), f.lanes(t), signed)
	}
}

func (*printer) convert(e expression, lanes int, signed bool) expression {
	if e.signed == signed {
		return e
	}
	converted := call(vectorName(lanes, integerName(signed)), signed, e)
	converted.isConstant = e.isConstant
	return converted
}

func (f *function) member(whole id, path ...uint32) expression {
	if in := f.Definition(whole); len(path) == 1 && f.isConstant(whole) && len(in.Operands) > 0 {
		return f.natural(in.Operands[path[0]])
	} else if f.isConstant(whole) && f.lanes(in.Type) > 1 {
		return f.literal(f.scalarName(in.Type, false), 0, false)
	}
	e, t := f.natural(whole), f.Definition(f.typeOf(whole))
	text := e.within(primary)
	for _, i := range path {
		switch t.Op {
		case spirv.OpTypeVector:
			text += "." + laneNames[i:i+1]
		case spirv.OpTypeStruct:
			text, t = text+"."+partName(i), f.Definition(t.Operands[i])
		default:
			text, t = text+"["+strconv.Itoa(int(i))+"]", f.Definition(t.Operands[0])
		}
	}
	return expression{text: text, signed: e.signed, isConstant: e.isConstant}
}

// commonSign returns the sign of the first of some values that is no constant.
func (f *function) commonSign(values []id) bool {
	i := slices.IndexFunc(values, func(v id) bool { return !f.isConstant(v) })
	return i >= 0 && f.natural(values[i]).signed
}

// plain prints operands, with one sign.
func (f *function) plain(values []id, s sign) []expression {
	isSigned := s == signed || s == anySign && f.commonSign(values)
	list := make([]expression, len(values))
	for i, v := range values {
		list[i] = f.as(v, isSigned)
	}
	return list
}

// all is plain for an operation that may overflow. If all are constant, one is hidden from WGSL, which would refuse that.
func (f *function) all(values []id, s sign) []expression {
	list := f.plain(values, s)
	if len(list) > 0 && areConstant(list) {
		list[0] = f.atRunTime(list[0], f.typeOf(values[0]))
	}
	return list
}

func areConstant(list []expression) bool {
	return !slices.ContainsFunc(list, func(e expression) bool { return !e.isConstant })
}

func (f *function) atRunTime(e expression, t id) expression {
	if !e.isConstant {
		return e
	}
	return call(f.typedHelper("at_run_time", t, e.signed), e.signed, e)
}

func (f *function) compute(in *spirv.Instruction) expression {
	e := f.unguarded(in)
	if e.signed = e.signed && f.isInteger(in.Type); f.values[in.Result].isGuarded {
		return f.rounded(e, in.Type)
	}
	return e
}

func (f *function) unguarded(in *spirv.Instruction) expression {
	x, form := in.Operands, f.formOf(in)
	switch in.Op {
	case spirv.OpLoad:
		return f.load(x[0])
	case spirv.OpCopyObject:
		return f.natural(x[0])
	case spirv.OpLogicalNot:
		return not(f.all(x, anySign)[0])
	case spirv.OpSelect:
		if x[1] == x[2] {
			return f.natural(x[1])
		}
		return f.choose(x[0], x[1], x[2])
	case spirv.OpBitcast:
		if f.isInteger(in.Type) && f.isInteger(f.typeOf(x[0])) {
			return f.natural(x[0])
		}
		return call("bitcast<"+f.typeName(in.Type, false)+">", false, f.all(x, anySign)...)
	case spirv.OpConvertFToS, spirv.OpConvertFToU, spirv.OpConvertSToF, spirv.OpConvertUToF:
		isSigned := in.Op == spirv.OpConvertFToS
		return call(f.typeName(in.Type, isSigned), isSigned, f.all(x, form.sign)...)
	case spirv.OpCompositeConstruct, spirv.OpCompositeInsert, spirv.OpVectorShuffle,
		spirv.OpVectorExtractDynamic, spirv.OpVectorInsertDynamic:
		return f.composite(in)
	case spirv.OpFunctionCall:
		args := make([]expression, len(x)-1)
		for i := range args {
			args[i] = f.as(x[i+1], false)
		}
		return call(f.functions[x[0]].name(), false, args...)
	}
	switch {
	case isAtomic(in.Op):
		return f.atomic(in)
	case isSubgroup(in.Op):
		return f.subgroup(in)
	case spirv.OpImageFetch <= in.Op && in.Op <= spirv.OpImageQuerySamples:
		return f.image(in)
	case form.name == "" && form.opposite != "":
		form.name, form.opposite = form.opposite, ""
		return not(f.apply(in, form))
	case form.name == "":
		f.unsupportedInstruction(in)
	}
	return f.apply(in, form)
}

func (f *function) unsupportedInstruction(in *spirv.Instruction) {
	if in.Op == spirv.OpExtInst {
		f.unsupported(spirv.KindGLSL.ByValue(in.Operands[1]).Name)
	}
	f.unsupported("Op" + in.Op.Entry().Name)
}

func (f *function) apply(in *spirv.Instruction, form form) expression {
	operands := f.operands(in)
	if form.binding > unary {
		return f.binary(in, form)
	}
	args := f.all(operands, form.sign)
	switch {
	case form.binding == unary:
		return prefixed(form.name, args[0])
	case helperTexts[form.name] != "":
		form.name = f.typedHelper(form.name, f.typeOf(operands[0]), false)
	}
	return call(form.name, args[0].signed, args...)
}

func (f *function) binary(in *spirv.Instruction, form form) expression {
	right := in.Operands[1]
	if form.binding == shift && form.sign == anySign && f.isConstant(in.Operands[0]) {
		form.sign = unsigned
	}
	cannotOverflow := form.sign == unsigned || form.binding >= bitwise
	comparesVectors := form.binding == relational && f.lanes(in.Type) > 1 // naga 27 mistypes that of two constants
	args := either(cannotOverflow && !comparesVectors, f.plain, f.all)(in.Operands, form.sign)
	n, isNumber := f.number(right)
	switch isDivision := form.name == "/" || form.name == "%"; {
	case form.binding == shift:
		if args[1] = f.as(right, false); !f.allLanes(right, func(n uint32) bool { return n < 32 }) {
			args[1] = f.atRunTime(args[1], f.typeOf(right))
		}
	case isDivision && !f.allLanes(right, func(n uint32) bool { return n != 0 }):
		args[1] = f.atRunTime(args[1], f.typeOf(right))
	case in.Op == spirv.OpIAdd && isNumber && n > signBit && -n < signBit>>8:
		form.name, args[1] = "-", expression{text: integerLiteral(-n, args[0].signed), isConstant: true}
	case form.binding == logical:
		return connect(args[0], form.name, args[1], f.lanes(in.Type))
	}
	f.guardZeros(in, args)
	e := infix(args[0], form.name, form.binding, args[1])
	if form.opposite != "" {
		e.negation = new(infix(args[0], form.opposite, form.binding, args[1]))
	}
	return e
}

// allLanes tells whether a value is a constant whose lanes all pass a test.
func (p *printer) allLanes(v id, test func(bits uint32) bool) bool {
	if in := p.Definition(v); in.Op == spirv.OpConstantComposite {
		return !slices.ContainsFunc(in.Operands, func(lane id) bool { return !p.allLanes(lane, test) })
	}
	n, isNumber := p.number(v)
	return isNumber && test(n)
}

func (f *function) choose(condition, yes, no id) expression {
	t, test := f.typeOf(yes), f.atRunTime(f.natural(condition), f.typeOf(condition))
	if f.isInteger(t) && f.allLanes(yes, func(n uint32) bool { return n == 1 }) && f.allLanes(no, func(n uint32) bool { return n == 0 }) {
		return call(f.typeName(t, false), false, test)
	}
	switch lanes := f.lanes(t); {
	case f.scalar(t).Op != spirv.OpTypeBool:
	case f.isTruth(no, false):
		return connect(test, "&", f.natural(yes), lanes)
	case f.isTruth(yes, true):
		return connect(test, "|", f.natural(no), lanes)
	case f.isTruth(no, true):
		return connect(not(test), "|", f.natural(yes), lanes)
	case f.isTruth(yes, false):
		return connect(not(test), "&", f.natural(no), lanes)
	}
	isSigned := f.commonSign([]id{yes, no})
	return call("select", isSigned, f.as(no, isSigned), f.as(yes, isSigned), test)
}

func (p *printer) isTruth(v id, truth bool) bool {
	in := p.Definition(v)
	if in.Op == spirv.OpConstantComposite {
		return !slices.ContainsFunc(in.Operands, func(lane id) bool { return !p.isTruth(lane, truth) })
	}
	return p.isConstant(v) && truth == (in.Op == spirv.OpConstantTrue)
}

// swizzled returns the one vector that a shuffle takes its lanes from, and their names, or 0.
func (p *printer) swizzled(shuffle *spirv.Instruction) (source id, lanes string) {
	for i := range shuffle.Operands[2:] {
		from, lane := p.shuffled(shuffle, i)
		if source != 0 && from != source {
			return 0, ""
		}
		source, lanes = from, lanes+laneNames[lane:lane+1]
	}
	return source, lanes
}

func (p *printer) shuffled(shuffle *spirv.Instruction, i int) (source id, lane uint32) {
	lane, count := shuffle.Operands[2+i], uint32(p.lanes(p.typeOf(shuffle.Operands[0])))
	if lane < count {
		return shuffle.Operands[0], lane
	}
	return shuffle.Operands[1], lane - count
}

func (f *function) composite(in *spirv.Instruction) expression {
	x, lanes := in.Operands, f.lanes(in.Type)
	isSigned := f.isInteger(in.Type) && f.commonSign(f.operands(in))
	lane := func(whole id, i uint32) expression {
		return either(f.isInteger(in.Type), f.convert(f.member(whole, i), 1, isSigned), f.member(whole, i))
	}
	var members []expression
	switch in.Op {
	case spirv.OpVectorExtractDynamic:
		whole := f.natural(x[0])
		return expression{text: whole.within(primary) + f.subscript(f.typeOf(x[0]), x[1]), signed: whole.signed}
	case spirv.OpVectorInsertDynamic:
		numbers := expression{text: vectorName(lanes, "u32") + "(" + "0, 1, 2, 3"[:3*lanes-2] + ")"}
		index := call(vectorName(lanes, "u32"), false, f.atRunTime(f.as(x[2], false), f.typeOf(x[2])))
		return call("select", isSigned, f.as(x[0], isSigned), call(f.typeName(in.Type, isSigned), isSigned, f.as(x[1], isSigned)),
			infix(index, "==", relational, numbers))
	case spirv.OpVectorShuffle:
		source, names := f.swizzled(in)
		if insert := f.Definition(source); insert.Op == spirv.OpCompositeInsert && f.isPlace(insert) &&
			strings.Trim(names, laneNames[insert.Operands[2]:][:1]) == "" {
			only := f.natural(insert.Operands[0])
			return construct(f.typeName(in.Type, only.signed), only.signed, []expression{only})
		}
		if source != 0 {
			whole := f.natural(source)
			return expression{text: whole.within(primary) + "." + names, signed: whole.signed, isConstant: whole.isConstant}
		}
		for i := range lanes {
			members = append(members, lane(f.shuffled(in, i)))
		}
	case spirv.OpCompositeInsert:
		t := f.Definition(in.Type)
		if t.Op == spirv.OpTypeArray || len(x) > 3 {
			f.unsupportedInstruction(in)
		}
		for i := range uint32(either(lanes > 1, lanes, len(t.Operands))) {
			members = append(members, either(i == x[2], f.as(x[0], isSigned), lane(x[1], i)))
		}
	default:
		for _, member := range f.withoutRepeats(in) {
			members = append(members, f.as(member, isSigned))
		}
	}
	return construct(f.typeName(in.Type, isSigned), isSigned, members)
}
