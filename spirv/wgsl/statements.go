package wgsl

import (
	"math"
	"slices"
	"strings"

	"ll2spv/spirv"
)

// An expression longer than longestPart gets a name of its own. That also keeps the nesting within WGSL's limits.
// For one that has a name in the source, the length is longestNamed.
const longestLine, longestPart, longestNamed = 110, 64, 20

func (f *function) statements(list []*statement) {
	for i, s := range list {
		f.at = s.at
		if s.kind == moving && i+1 < len(list) && list[i+1].kind == looping {
			f.startCounter(s, list[i+1])
		}
		f.declareBefore(s)
		f.statement(s)
	}
}

// declareBefore declares the variables that s gives no first value.
func (f *function) declareBefore(s *statement) {
	for _, v := range slices.Backward(s.declares) {
		if value := &f.values[v]; !slices.ContainsFunc(s.moves, func(m move) bool { return m.to == v }) && !value.isCounter {
			value.text = f.nameOf(v)
			f.emit("var " + value.text + ": " + f.typeName(f.typeOf(v), value.signed) + ";")
		}
	}
}

func (f *function) statement(s *statement) {
	switch s.kind {
	case doing:
		f.instruction(&f.Instructions[s.at])
	case moving:
		f.moves(s.moves)
	case waiting:
		f.barrier(&f.Instructions[s.at])
	case saying:
		f.emit(s.text)
	case branching:
		f.branch(s, "")
	case choosing:
		f.choice(s)
	case looping:
		f.printLoop(s)
	case breaking:
		f.emit("break;")
	case continuing:
		f.emit("continue;")
	case returning:
		if s.operand == 0 {
			f.emit("return;")
		} else {
			f.emit("return " + f.as(s.operand, false).text + ";")
		}
	}
}

func (f *function) block(opening string, list []*statement) {
	f.emit(opening + " {")
	f.depth++
	f.statements(list)
	f.depth--
}

func (f *function) closeBlock() { f.lines = append(f.lines, line{f.depth, "}", -1}) }

func (f *function) instruction(in *spirv.Instruction) {
	v := &f.values[in.Result]
	if in.Result == 0 || f.Definition(in.Type).Op == spirv.OpTypeVoid {
		f.effect(in)
		return
	}
	switch e := f.compute(in); {
	case v.isVariable:
		f.emit(assignment(v.text, f.convertFor(e, in.Result)) + ";")
	case v.isInlined && (v.isInHeader || len(e.text) <= f.roomFor(in.Result)):
		v.expression = e
	case v.uses == 0 && isAtomic(in.Op) && in.Op != spirv.OpAtomicLoad:
		f.emit(e.text + ";")
	case v.uses == 0 && f.isOrdered(in):
		f.emit("_ = " + e.text + ";")
	case v.uses > 0:
		// To naga, a constant stays one under a name.
		v.isInlined, v.expression = false, expression{text: f.nameOf(in.Result), signed: e.signed, isConstant: e.isConstant}
		f.emit("let " + v.text + " = " + e.text + ";")
	}
}

func (f *function) roomFor(v id) int {
	switch {
	case slices.ContainsFunc(f.values[v].user.moves, func(m move) bool { return m.from == v }):
		return math.MaxInt
	case f.given[v] != "" && f.given[v] != spirv.ExactName:
		return longestNamed
	}
	return longestPart
}

// convertFor gives an expression the sign of a variable.
func (f *function) convertFor(e expression, variable id) expression {
	if t := f.typeOf(variable); f.isInteger(t) {
		return f.convert(e, f.lanes(t), f.values[variable].signed)
	}
	return e
}

func assignment(place string, e expression) string {
	switch {
	case e.left != place || e.binding < multiplicative || e.binding > bitwise:
		return place + " = " + e.text
	case (e.symbol == "+" || e.symbol == "-") && (e.right == "1u" || e.right == "1i"):
		return place + e.symbol + e.symbol
	}
	return place + " " + e.symbol + "= " + e.right
}

// moves assigns in an order in which no old value is lost, and saves those of a cycle.
func (f *function) moves(moves []move) {
	moves = slices.DeleteFunc(slices.Clone(moves), func(m move) bool { return f.values[m.to].isCounter })
	sources, readers := make([]expression, len(moves)), map[id]int{}
	count := func(m move, change int) {
		f.eachVariable(m.from, func(v id) { readers[v] += either(v == m.to, 0, change) })
	}
	for i, m := range moves {
		sources[i] = f.as(m.from, f.values[m.to].signed)
		count(m, 1)
	}
	const mostSearched = 64
	var later []string
	for i, m := range moves {
		count(m, -1)
		switch to := &f.values[m.to]; {
		case to.text == "":
			to.text = f.nameOf(m.to)
			f.emit("var " + to.text + " = " + sources[i].text + ";")
		case readers[m.to] == 0:
			f.emit(assignment(to.text, sources[i]) + ";")
		case len(moves) <= mostSearched && !f.readsOthers(m, moves):
			later = append(later, assignment(to.text, sources[i])+";")
		default:
			next := f.names.local("next " + to.text)
			f.emit("let " + next + " = " + sources[i].text + ";")
			later = append(later, to.text+" = "+next+";")
		}
	}
	for _, text := range later {
		f.emit(text)
	}
}

// readsOthers tells whether the source of a move has a variable that another changes.
func (f *function) readsOthers(m move, others []move) bool {
	reads := false
	f.eachVariable(m.from, func(v id) {
		reads = reads || v != m.to && slices.ContainsFunc(others, func(other move) bool { return other.to == v })
	})
	return reads
}

// eachVariable visits the named values in the text of v.
func (f *function) eachVariable(v id, visit func(id)) {
	f.eachLeaf(v, func(leaf id) {
		if !f.values[leaf].isInlined {
			visit(leaf)
			return
		}
		for _, operand := range f.operands(f.Definition(leaf)) {
			f.eachVariable(operand, visit)
		}
	})
}

func (f *function) condition(s *statement, negated bool) string {
	if s.text != "" {
		return either(negated, "!("+s.text+")", s.text)
	}
	if e := f.natural(s.operand); s.negated == negated {
		return e.text
	}
	return not(f.natural(s.operand)).text
}

func (f *function) branch(s *statement, prefix string) {
	then, otherwise, isSwapped := s.arms[0], s.arms[1], len(s.arms[0]) == 0
	if isSwapped {
		then, otherwise = otherwise, nil
	}
	if len(then) == 0 {
		return
	}
	f.block(prefix+"if "+f.condition(s, isSwapped), then)
	if len(otherwise) == 0 {
		f.closeBlock()
		return
	}
	f.at = s.at
	if next := f.leadingTest(otherwise); next != nil && next == otherwise[len(otherwise)-1] && len(next.arms[0])+len(next.arms[1]) > 0 {
		f.computeTest(otherwise)
		f.branch(next, "} else ")
		return
	}
	f.block("} else", otherwise)
	f.closeBlock()
}

// leadingTest returns the branch that a list begins with, once its short condition is one expression, or nil.
func (f *function) leadingTest(list []*statement) *statement {
	const mostParts = 8
	for _, s := range list[:min(len(list), mostParts)] {
		if s.kind == branching && s.declares == nil {
			return s
		}
		if s.kind != doing || !f.values[f.Instructions[s.at].Result].isInlined {
			break
		}
	}
	return nil
}

// computeTest makes the expressions before the leading test of a list, and returns what follows that.
func (f *function) computeTest(list []*statement) []*statement {
	for ; list[0].kind == doing; list = list[1:] {
		f.values[f.Instructions[list[0].at].Result].isInHeader = true
		f.statements(list[:1])
	}
	f.at = list[0].at
	return list[1:]
}

func (f *function) choice(s *statement) {
	selector := expression{text: s.text, signed: true}
	if s.text == "" {
		selector = f.natural(s.operand)
	}
	f.emit("switch " + selector.text + " {")
	f.depth++
	for i, arm := range s.arms {
		label := "default"
		if i < len(s.cases) {
			values := make([]string, len(s.cases[i]))
			for j, n := range s.cases[i] {
				values[j] = strings.TrimSuffix(integerLiteral(n, selector.signed), "i")
			}
			label = "case " + strings.Join(values, ", ")
		}
		if f.at = s.at; len(arm) == 0 {
			f.emit(label + ": {}")
		} else {
			f.block(label+":", arm)
			f.closeBlock()
		}
	}
	f.depth--
	f.closeBlock()
}

func (f *function) barrier(in *spirv.Instruction) {
	semantics, _ := f.number(in.Operands[2])
	const elsewhere = spirv.MemorySemanticsUniformMemory | spirv.MemorySemanticsImageMemory
	if semantics&spirv.MemorySemanticsWorkgroupMemory != 0 || semantics&elsewhere == 0 {
		f.emit("workgroupBarrier();")
	}
	if semantics&spirv.MemorySemanticsUniformMemory != 0 {
		f.emit("storageBarrier();")
	}
	if semantics&spirv.MemorySemanticsImageMemory != 0 {
		f.emit("textureBarrier();")
	}
}
