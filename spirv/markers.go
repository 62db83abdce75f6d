package spirv

import (
	"strconv"
	"strings"
)

// Names by which a binary tells the interpreter what SPIR-V cannot say. They change nothing for a driver.
const (
	// MarkerPrefix begins each of them.
	MarkerPrefix = "ll2spv."
	// UninitializedName is on a null constant that stands for a value which nothing wrote. OpUndef would let a
	// driver spoil the defined bits that it is mixed with.
	UninitializedName = "ll2spv.uninitialized"
	// ExactName is on a right shift that turns an offset into an index, on the promise that it drops only zeros.
	ExactName = "ll2spv.exact"
	// TrapName is on an empty function, which a work-item calls before it ends in a trap.
	TrapName = "ll2spv.trap"
	// MisalignedName is on an empty function, called before an access that was seen to break its stated alignment.
	MisalignedName = "ll2spv.misaligned"
	// UsedPrefix and a number name the type of a private array, of which only so many elements are not padding.
	UsedPrefix = "ll2spv.used."

	// PlaceName is on a variable of a build for the debugger, which stores to it the number of each place it reaches.
	PlaceName = "ll2spv.place"
	// CopyPrefix begins the name of a variable that such a build writes only for the debugger to read.
	CopyPrefix = "ll2spv.copy."
	// VariableMark stands between the name of a variable of such a build and a number that makes it unique.
	VariableMark = "#"
)

// LengthPrefix and a number name a constant that stands for the specialization constant with that number, as the
// length of an array. A binary for WebGPU has these, since naga takes no other.
const LengthPrefix = "ll2spv.length."

// SpecID tells whether an instruction says that its first operand is set by the host, and by which number.
func (in *Instruction) SpecID() (specID int, ok bool) {
	if in.Op == OpName {
		digits, isLength := strings.CutPrefix(in.Text(1), LengthPrefix)
		specID, err := strconv.Atoi(digits)
		return specID, isLength && err == nil
	}
	return int(in.Operand(2)), in.Op == OpDecorate && in.Operands[1] == DecorationSpecId
}
