package loops

import (
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// Batch does the iterations of a counted loop in rounds of several, with one test, and one load for neighbouring
// elements (stream.go). Copies of the loop do what is left over, and runs too short for a round. Another loop that
// only computes is doubled, which spares the moves that carry its variables round.
func Batch(f *ir.Function) {
	if !f.Module.Offers(ir.FreeLoops) {
		return
	}
	forest := prepare(f)
	if forest == nil {
		return
	}
	var b *batcher // made for the first loop that needs it
	for _, l := range forest.Loops {
		var test *bound
		contents := measure(forest, l)
		copies, doubles := contents.round(), contents.isWorthDoubling()
		if copies > 1 {
			test = boundOf(forest, l)
		}
		if b == nil && (test != nil || doubles) {
			aliases := flow.FindAliases(f, flow.FindOrigins(f))
			b = &batcher{newCopier(f, forest), aliases, aliases.WrittenInLoops(forest), flow.Varying(f)}
		}
		if test != nil {
			b.batch(l, test, copies)
		} else if doubles {
			b.unroll(l, plan{copies: 2, loops: true})
		}
	}
	if b != nil {
		b.finish()
	}
}

type batcher struct {
	*copier
	aliases *flow.Aliases
	written map[*flow.Loop]flow.Region
	varies  []bool // by ID
}

func (b *batcher) batch(l *flow.Loop, test *bound, copies int) {
	entry, end, before := b.forest.Entry(l), l.Latches[0].Terminator(), b.Func.NewBlock("rounds")
	b.Block, b.Pos = before, end.Pos
	streams := b.findStreams(l, copies)
	if len(streams) == 0 && driversUnroll(b.forest, l) {
		return
	}
	// Short runs have their own copy, as a driver makes slower code of one that begins where rounds ended.
	short, first, rest := b.open(l.Header), b.open(l.Header), b.open(l.Header)
	left := b.Make(ir.OpPhi, b.I32)
	left.Name, left.Block, first.Values = "left", first, append(first.Values, left)

	b.reopen(entry)
	trips, isWindow := test.sureTrips(b.Builder), b.isWindow(l, test)
	if isWindow && test.mayWrap(entry) { // 2^32 trips are no short run
		trips = b.Select(b.Compare(ir.EQ, trips, b.Int32(0)), b.Int32(-1), trips)
	}
	left.AddIncoming(b.BinaryInt(ir.OpLShr, trips, log2(copies)), before)
	if isWindow { // in this order, NVIDIA's driver makes the rounds faster
		b.Branch(b.Compare(ir.EQ, left.Args[0], b.Int32(0)), short, before)
	} else {
		b.Branch(b.Compare(ir.NE, left.Args[0], b.Int32(0)), before, short)
	}
	b.connect(edge{entry, l.Header}, entry, short)
	b.Start(before)
	branch := *end
	if test.plus != test.step { // lavapipe 22 forgets a test of what the loop does not carry round
		branch.Args = []*ir.Value{test.holdsAfter(b.Builder, entry, b.BinaryInt(ir.OpShl, left.Args[0], log2(copies)))}
		branch.Targets = []*ir.Block{l.Header, either(end.Targets[0] == l.Header, end.Targets[1], end.Targets[0])}
	}
	b.Jump(first)
	b.connect(edge{entry, l.Header}, before, first)
	if isWindow {
		b.unrollInGroups(l, short, copies-1, trips)
	} else {
		b.iterate(l, short, false, func() *ir.Block { return short })
	}
	b.iterate(l, rest, false, func() *ir.Block { return rest })

	// The originals go, so a round can be copied from a latch that does not test.
	end.Args, end.Targets = nil, []*ir.Block{l.Header}
	b.round(l, first, streams, copies)
	last, after := b.Block, b.Func.NewBlock("rest")
	b.reopen(last)
	left.AddIncoming(b.BinaryInt(ir.OpAdd, left, -1), last)
	b.Branch(b.Compare(ir.NE, left.Args[1], b.Int32(0)), first, after)

	b.Start(after)
	b.leave(&branch, func(succ *ir.Block) *ir.Block { return either(succ == l.Header, rest, succ) })
	after.Terminator().SetMeta(hintsMeta, nil)
	b.forget(l.Blocks)
}

// isWindow tells whether a loop is like one over a filter's width: inside another, and as long for all work-items.
// What a driver builds around a short run of it costs as much as the run. With steps of one, its sure trips are all
// that it has, unless it never ends.
func (b *batcher) isWindow(l *flow.Loop, test *bound) bool {
	start := incoming(test.phi, b.forest.Entry(l))
	varies := func(v *ir.Value) bool { return v.Block != nil && b.varies[v.ID] }
	return l.Parent != nil && !varies(start) && !varies(test.limit) && test.stride() == 1
}

// round builds the wide loads and then some iterations, of which the last jumps back to the first block.
func (b *batcher) round(l *flow.Loop, first *ir.Block, streams []*stream, copies int) {
	b.Start(first)
	for _, s := range streams {
		b.fetch(s, first.Values[slices.Index(l.Header.Values, s.phi)])
	}
	next := b.open(l.Header)
	for i, phi := range next.Values {
		phi.AddIncoming(first.Values[i], b.Block)
	}
	b.Jump(next)
	for i := range copies {
		for _, s := range streams {
			b.give(s, i)
		}
		head := next
		next = either(i == copies-1, first, b.open(l.Header))
		b.iterate(l, head, true, func() *ir.Block { return next })
		b.AtEnd(b.Block, func() { b.stepFromFirst(l, first, next, i+1) })
	}
	clear(b.given)
}

// stepFromFirst gives the variables of the next iteration as those of the round's first plus some steps. Along a
// chain of sums, a driver forgets that an offset is aligned.
func (b *batcher) stepFromFirst(l *flow.Loop, first, next *ir.Block, steps int) {
	for i, phi := range l.Header.Phis() {
		if step := stepOf(b.forest, l, phi); step != nil {
			args := next.Values[i].Args
			args[len(args)-1] = b.Binary(ir.OpAdd, first.Values[i], b.BinaryInt(ir.OpMul, step, steps))
		}
	}
}
