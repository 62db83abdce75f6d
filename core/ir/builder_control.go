package ir

// Phi builds a phi with no entries yet.
func (b *Builder) Phi(t *Type) *Value { return b.Append(b.Make(OpPhi, t)) }

// Return ends the block with a return of no or one value.
func (b *Builder) Return(value ...*Value) { b.Append(b.Make(OpRet, b.Void, value...)) }

// ReturnResult ends the block with a return of what an instruction gives, which may be nothing.
func (b *Builder) ReturnResult(v *Value) {
	if v.Type == b.Void {
		b.Return()
	} else {
		b.Return(v)
	}
}

// Jump ends the block with a branch.
func (b *Builder) Jump(to *Block) {
	b.Append(b.Make(OpBr, b.Void)).Targets = b.NewTargets([]*Block{to})
}

// Branch ends the block with a conditional branch.
func (b *Builder) Branch(cond *Value, then, otherwise *Block) {
	b.Append(b.Make(OpBr, b.Void, cond)).Targets = b.NewTargets([]*Block{then, otherwise})
}

// If builds two arms and returns the value of the one that ran. Both return a value, or both nil.
func (b *Builder) If(cond *Value, then, otherwise func() *Value) *Value {
	return b.IfAll(cond, func() []*Value { return []*Value{then()} }, func() []*Value { return []*Value{otherwise()} })[0]
}

// IfAll is If for arms that give several values.
func (b *Builder) IfAll(cond *Value, then, otherwise func() []*Value) []*Value {
	if cond.Op == OpConst {
		if cond.IsZero() {
			return otherwise()
		}
		return then()
	}
	arms := [2]*Block{b.Func.NewBlock("then"), b.Func.NewBlock("else")}
	join := b.Func.NewBlock("join")
	b.Branch(cond, arms[0], arms[1])
	var results [2][]*Value
	for i, arm := range [2]func() []*Value{then, otherwise} {
		b.Start(arms[i])
		results[i] = arm()
		arms[i] = b.Block
		b.Jump(join)
	}
	b.Start(join)
	for i, v := range results[0] {
		if v != nil {
			results[0][i] = b.Phi(v.Type)
			results[0][i].AddIncoming(v, arms[0])
			results[0][i].AddIncoming(results[1][i], arms[1])
		}
	}
	return results[0]
}

// When builds code that runs only if cond holds.
func (b *Builder) When(cond *Value, then func()) {
	b.If(cond, func() *Value { then(); return nil }, func() *Value { return nil })
}

// While builds a loop that carries values. They begin as initial, and as long as test holds of them,
// body gives their next values. While returns the values that failed the test.
func (b *Builder) While(initial []*Value, test func([]*Value) *Value, body func([]*Value) []*Value) []*Value {
	before := b.Block
	head, inside, after := b.Func.NewBlock("loop"), b.Func.NewBlock("body"), b.Func.NewBlock("done")
	b.Jump(head)
	b.Start(head)
	phis := make([]*Value, len(initial))
	for i, v := range initial {
		phis[i] = b.Phi(v.Type)
	}
	b.Branch(test(phis), inside, after)
	b.Start(inside)
	// The phis get their entries last, so that folding cannot mistake them for their first value.
	for i, next := range body(phis) {
		phis[i].AddIncoming(initial[i], before)
		phis[i].AddIncoming(next, b.Block)
	}
	b.Jump(head)
	b.Start(after)
	return phis
}

// For builds a loop that runs body with i from 0 up to count, which is unsigned.
func (b *Builder) For(count *Value, body func(i *Value)) {
	b.While([]*Value{b.Zero(count.Type)},
		func(i []*Value) *Value { return b.Compare(ULT, i[0], count) },
		func(i []*Value) []*Value {
			body(i[0])
			return []*Value{b.BinaryInt(OpAdd, i[0], 1)}
		})
}

// AtEnd builds something before the terminator of a block. It must not branch.
func (b *Builder) AtEnd(block *Block, build func()) {
	end := block.Terminator()
	b.Block, block.Values = block, block.Values[:len(block.Values)-1]
	build()
	b.Append(end)
}

// MapIncoming replaces each entry of a phi by what convert builds of it, at the end of the predecessor.
func (b *Builder) MapIncoming(phi *Value, convert func(*Value) *Value) {
	converted := map[*Block]*Value{} // two edges from one block must bring the same value
	for i, from := range phi.Targets {
		if converted[from] == nil {
			b.AtEnd(from, func() { converted[from] = convert(phi.Args[i]) })
		}
		phi.Args[i] = converted[from]
	}
}
