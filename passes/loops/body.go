package loops

import (
	"slices"

	"ll2spv/core/flow"
	"ll2spv/core/ir"
)

const (
	// A round is the most iterations, as a power of two, whose instructions fit in roundSize, and for which no load
	// holds more than maxRound registers, or twice that in a small loop.
	roundSize, maxRound = 256, 8
	// tinyBody is the size below which drivers need no help with a loop that reads no buffer.
	tinyBody = 16
	// largestDoubled is the size past which the moves that doubling spares do not show.
	largestDoubled = 80
)

// A body is what batch needs to know of a loop's instructions. One that must stay as it is has the zero value.
type body struct {
	// size counts the instructions of callees too, and own does not.
	size, own int
	// lanes is the most that a load from a buffer has.
	lanes                       int
	branches, computesOnScalars bool
}

func measure(forest *flow.Forest, l *flow.Loop) body {
	if _, count := pragmaOf(l); count != 0 || l.HasInner {
		return body{}
	}
	found := body{branches: len(l.Blocks) > 1, computesOnScalars: true}
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			if cannotBeCopied(v) || forest.Reentered(b) {
				return body{}
			}
			size := sizeOf(v)
			found.size, found.own = found.size+size, found.own+min(size, 1)
			if touchesMemory(v) || v.Op == ir.OpPhi && v.Type.Kind == ir.Vector {
				found.computesOnScalars = false
			}
			if bufferOf(v) != nil {
				found.lanes = max(found.lanes, v.Type.Lanes())
			}
		}
	}
	return found
}

// sizeOf guesses how many instructions a GPU runs for one. Drivers inline all calls.
func sizeOf(v *ir.Value) int {
	switch callee := v.Callee(); {
	case callsCode(v) && callee.Contains(callsCode):
		return roundSize
	case callsCode(v): // of which half is for rare arguments, if it branches
		return callee.NumInstructions() / either(len(callee.Blocks) > 1, 2, 1)
	case v.Op.IsCast(), slices.Contains([]ir.Op{ir.OpPhi, ir.OpGEP, ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffleVector}, v.Op):
		return 0
	}
	return 1
}

func callsCode(v *ir.Value) bool { return v.Callee() != nil && !v.Callee().IsDeclaration() }

// round returns how many iterations are worth doing at once.
func (b body) round() int {
	copies, lanes := maxRound, b.lanes
	switch {
	case lanes == 0:
		copies = either(b.size < tinyBody, 1, maxRound/2)
	case b.size <= roundSize/maxRound: // so little is computed that four loads should be under way
		lanes = min(lanes, 2)
	}
	for copies > 1 && (copies*b.size > roundSize || copies*lanes > maxRound) {
		copies /= 2
	}
	return copies
}

// isWorthDoubling leaves out vectors: the first copy ends in a break, after which lavapipe 22 has them wrong.
func (b body) isWorthDoubling() bool {
	return b.computesOnScalars && (b.size >= tinyBody || b.branches) && b.own <= largestDoubled
}

// driversUnroll tells whether a loop is one block, and small or short enough that drivers do as well as batch.
func driversUnroll(forest *flow.Forest, l *flow.Loop) bool {
	const smallBlock, fewTrips = 24, 16 // the first with the phis and casts, unlike a body's size
	return len(l.Blocks) == 1 && (len(l.Header.Values) < smallBlock || newCounter(forest, l).trips(fewTrips) > 0)
}
