package loops

import (
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

// largestUnswitched bounds the instructions of a loop that is kept twice.
const largestUnswitched = 4000

// Unswitch takes a test of the device, such as whether it fuses, out of the loops around it: a copy of the outermost
// runs for each answer. It tells whether it found any.
func Unswitch(f *ir.Function) bool {
	if !f.Contains(testsDevice) {
		return false
	}
	forest := prepare(f)
	if forest == nil {
		return false
	}
	c := newCopier(f, forest)
	for _, l := range forest.Loops {
		if l.Parent == nil {
			c.unswitch(l)
		}
	}
	c.finish()
	return true
}

// testsDevice tells whether v compares what an instruction makes of constants.
func testsDevice(v *ir.Value) bool {
	isVariable := func(arg *ir.Value) bool { return !arg.IsConst() }
	return v.Op == ir.OpFCmp && v.Type.Kind == ir.Int && v.Args[1].IsConst() &&
		v.Args[0].Intrinsic(ir.GLSLPrefix) == "Fma" && !slices.ContainsFunc(v.Args[0].CallArgs(), isVariable)
}

func (c *copier) unswitch(l *flow.Loop) {
	var tests []*ir.Value
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			if testsDevice(v) && (tests == nil || isSameTest(v, tests[0])) {
				tests = append(tests, v)
			}
		}
	}
	if tests == nil || !canKeepTwice(c.forest, l, largestUnswitched, cannotPassPhi) {
		return
	}
	c.reopen(c.forest.Entry(l))
	answer := c.copyOf(tests[0])
	answer.Args[0] = c.Append(c.copyOf(answer.Args[0]))
	yes, no := c.branchToVersions(l, c.Append(answer))
	for _, head := range [...]*ir.Block{yes, no} {
		for _, test := range tests {
			c.given[test] = c.Bool(head == yes)
		}
		c.version(l, head)
	}
	c.forget(l.Blocks)
}

func isSameTest(x, y *ir.Value) bool {
	return x.Pred == y.Pred && x.Args[1] == y.Args[1] && slices.Equal(x.Args[0].Args, y.Args[0].Args)
}
