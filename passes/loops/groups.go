package loops

import (
	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// groupCopies share one test where the count allows, so that their loads are under way together.
const groupCopies = 4

// unrollInGroups copies, from an open header on, a loop that its latch ends within some iterations. trips is how
// many it runs, or nil if only its tests can tell.
func (c *copier) unrollInGroups(l *flow.Loop, head *ir.Block, most int, trips *ir.Value) {
	done := 0
	for ; trips != nil && head != nil && done+groupCopies < most; done += groupCopies {
		whole, part := c.fork(l, head, trips, done+groupCopies)
		c.chain(l, part, groupCopies-1, nil, c.Bool(false))
		head = c.chain(l, whole, groupCopies, c.Bool(true), nil)
	}
	c.chain(l, head, most-done, nil, c.Bool(false))
}

// fork ends an open copy of a header, which one edge leads to, in a choice of two more by the number of trips.
func (c *copier) fork(l *flow.Loop, head *ir.Block, trips *ir.Value, least int) (enough, fewer *ir.Block) {
	enough, fewer = c.open(l.Header), c.open(l.Header)
	for i, phi := range head.Values {
		enough.Values[i].AddIncoming(phi.Args[0], head)
		fewer.Values[i].AddIncoming(phi.Args[0], head)
	}
	head.Values = nil
	c.Start(head)
	c.Branch(c.Compare(ir.UGE, trips, c.Int32(least)), enough, fewer)
	return enough, fewer
}

// chain copies some iterations from head on, and returns where the next would begin, if it may. Whether the last
// goes on is given by a constant, or by its own test for nil, and so for the others.
func (c *copier) chain(l *flow.Loop, head *ir.Block, copies int, others, last *ir.Value) *ir.Block {
	end := l.Latches[0].Terminator()
	test := end.Args[0]
	for i := 0; i < copies && head != nil; i++ {
		if goesOn := either(i == copies-1, last, others); goesOn != nil {
			end.Args[0] = c.Bool(goesOn.IsZero() != (end.Targets[0] == l.Header))
		}
		var next *ir.Block
		c.iterate(l, head, true, func() *ir.Block {
			next = c.open(l.Header)
			return next
		})
		head, end.Args[0] = next, test
	}
	return head
}
