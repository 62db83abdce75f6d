package ir

import "cmp"

// An Op says what a value is or does. The comments give the use of [Value]'s fields.
type Op uint8

// The operations. Those from OpRet on are LLVM's instructions, and with the [Const] flag its constant
// expressions. Args are in the order of the text unless a comment says otherwise.
const (
	OpInvalid Op = iota
	OpForward    // was replaced by Args[0]; exists only within a pass
	OpParam      // Elem is what it pointed to, if it was read as a typed pointer

	OpConst        // an integer or float: Bits, and in Aux a string of any further bytes, lowest first
	OpZero         // null or zeroinitializer; never an integer or float
	OpUndef        //
	OpPoison       //
	OpAggregate    // a vector, array or struct of Args
	OpBytes        // an array of i8: Aux is a string
	OpGlobal       // the address of Aux, a *Global; Elem is its type
	OpFunction     // the address of Aux, a *Function; Elem is its signature
	OpBlockAddress // of Targets[0] in the function Args[0]
	OpInlineAsm    // Aux is the text after "asm"
	OpMetadata     // Aux is a *Metadata

	OpRet
	OpBr     // to Targets[0]; or on Args[0] to Targets[0] or Targets[1]
	OpSwitch // on Args[0]: to Targets[i] if it equals Args[i], else to Targets[0]
	OpUnreachable
	OpIndirectBr
	OpInvoke
	OpCallBr
	OpResume
	OpCatchSwitch
	OpCatchRet
	OpCleanupRet

	OpAdd
	OpSub
	OpMul
	OpUDiv
	OpSDiv
	OpURem
	OpSRem
	OpShl
	OpLShr
	OpAShr
	OpAnd
	OpOr
	OpXor
	OpFAdd
	OpFSub
	OpFMul
	OpFDiv
	OpFRem

	OpTrunc
	OpZExt
	OpSExt
	OpFPTrunc
	OpFPExt
	OpFPToUI
	OpFPToSI
	OpUIToFP
	OpSIToFP
	OpPtrToInt
	OpPtrToAddr
	OpIntToPtr
	OpBitCast
	OpAddrSpaceCast

	OpFNeg
	OpFreeze
	OpICmp // Pred
	OpFCmp // Pred
	OpSelect
	OpPhi // Args[i] if control came from Targets[i]; one entry for each edge
	OpExtractElement
	OpInsertElement
	OpShuffleVector
	OpExtractValue // the indices are i32 constants in Args[1:]
	OpInsertValue  // the indices are i32 constants in Args[2:]
	OpGEP          // Elem is the source element type

	OpAlloca    // of Elem, times Args[0] if there is one; Align
	OpLoad      // Align, Order; for all that have an Order, Aux is the syncscope if there is one
	OpStore     // Align, Order
	OpCmpXchg   // Align, Order, FailOrder
	OpAtomicRMW // Align, Order; Pred is the operation
	OpFence     // Order
	OpCall      // the callee is the last of Args; Elem is the signature; Aux is a *CallAttrs or nil
	OpVAArg
	OpLandingPad
	OpCatchPad
	OpCleanupPad

	NumOps
)

type opInfo struct {
	name    string
	effects Effects
}

var ops = [NumOps]opInfo{
	OpInvalid: {"invalid", 0}, OpForward: {"forward", 0}, OpParam: {"parameter", 0},

	OpConst: {"constant", 0}, OpZero: {"zeroinitializer", 0}, OpUndef: {"undef", 0}, OpPoison: {"poison", 0},
	OpAggregate: {"aggregate", 0}, OpBytes: {"string", 0}, OpGlobal: {"global", 0}, OpFunction: {"function", 0},
	OpBlockAddress: {"blockaddress", 0}, OpInlineAsm: {"asm", 0}, OpMetadata: {"metadata", 0},

	OpRet: {"ret", Stays}, OpBr: {"br", Stays}, OpSwitch: {"switch", Stays},
	OpUnreachable: {"unreachable", Stays}, OpIndirectBr: {"indirectbr", Stays},
	OpInvoke: {"invoke", unknownEffects}, OpCallBr: {"callbr", unknownEffects}, OpResume: {"resume", unknownEffects},
	OpCatchSwitch: {"catchswitch", unknownEffects}, OpCatchRet: {"catchret", unknownEffects},
	OpCleanupRet: {"cleanupret", unknownEffects},

	OpAdd: {"add", 0}, OpSub: {"sub", 0}, OpMul: {"mul", 0},
	OpUDiv: {"udiv", Traps}, OpSDiv: {"sdiv", Traps}, OpURem: {"urem", Traps}, OpSRem: {"srem", Traps},
	OpShl: {"shl", 0}, OpLShr: {"lshr", 0}, OpAShr: {"ashr", 0},
	OpAnd: {"and", 0}, OpOr: {"or", 0}, OpXor: {"xor", 0},
	OpFAdd: {"fadd", 0}, OpFSub: {"fsub", 0}, OpFMul: {"fmul", 0},
	OpFDiv: {"fdiv", 0}, OpFRem: {"frem", 0},

	OpTrunc: {"trunc", 0}, OpZExt: {"zext", 0}, OpSExt: {"sext", 0},
	OpFPTrunc: {"fptrunc", 0}, OpFPExt: {"fpext", 0}, OpFPToUI: {"fptoui", 0}, OpFPToSI: {"fptosi", 0},
	OpUIToFP: {"uitofp", 0}, OpSIToFP: {"sitofp", 0}, OpPtrToInt: {"ptrtoint", 0},
	OpPtrToAddr: {"ptrtoaddr", 0}, OpIntToPtr: {"inttoptr", 0}, OpBitCast: {"bitcast", 0},
	OpAddrSpaceCast: {"addrspacecast", 0},

	OpFNeg: {"fneg", 0}, OpFreeze: {"freeze", 0}, OpICmp: {"icmp", 0}, OpFCmp: {"fcmp", 0},
	OpSelect: {"select", 0}, OpPhi: {"phi", 0}, OpExtractElement: {"extractelement", 0},
	OpInsertElement: {"insertelement", 0}, OpShuffleVector: {"shufflevector", 0},
	OpExtractValue: {"extractvalue", 0}, OpInsertValue: {"insertvalue", 0}, OpGEP: {"getelementptr", 0},

	OpAlloca: {"alloca", 0}, OpLoad: {"load", Reads | Traps}, OpStore: {"store", Writes | Traps},
	OpCmpXchg: {"cmpxchg", unknownEffects}, OpAtomicRMW: {"atomicrmw", unknownEffects}, OpFence: {"fence", unknownEffects},
	OpCall: {"call", unknownEffects}, OpVAArg: {"va_arg", unknownEffects}, OpLandingPad: {"landingpad", unknownEffects},
	OpCatchPad: {"catchpad", unknownEffects}, OpCleanupPad: {"cleanuppad", unknownEffects},
}

func (op Op) String() string { return ops[op].name }

// IsInstruction tells whether op computes something, as an instruction or a constant expression.
func (op Op) IsInstruction() bool { return op >= OpRet }

// IsTerminator tells whether op ends a block.
func (op Op) IsTerminator() bool { return OpRet <= op && op <= OpCleanupRet }

// IsBinary tells whether op takes two operands of its result's type.
func (op Op) IsBinary() bool { return OpAdd <= op && op <= OpFRem }

// IsCast tells whether op converts its one operand.
func (op Op) IsCast() bool { return OpTrunc <= op && op <= OpAddrSpaceCast }

// Commutes tells whether the two operands can be swapped.
func (op Op) Commutes() bool {
	return op == OpAdd || op == OpMul || OpAnd <= op && op <= OpFAdd || op == OpFMul
}

// Unsigned returns the twin of a signed operation that agrees with it on numbers which are not negative, or else op.
func (op Op) Unsigned() Op {
	return cmp.Or([NumOps]Op{OpSDiv: OpUDiv, OpSRem: OpURem, OpAShr: OpLShr, OpSIToFP: OpUIToFP}[op], op)
}

// IsDivision tells whether op is a quotient or remainder of integers.
func (op Op) IsDivision() bool { return OpUDiv <= op && op <= OpSRem }

// CanTrap tells whether op is undefined for some operands.
func (op Op) CanTrap() bool { return ops[op].effects&Traps != 0 }

// A Pred is the predicate of a comparison, or the operation of an atomicrmw.
type Pred uint8

// Each group is in the order of LLVM's own numbering.
const (
	False Pred = iota
	OEQ
	OGT
	OGE
	OLT
	OLE
	ONE
	ORD
	UNO
	UEQ
	FUGT
	FUGE
	FULT
	FULE
	UNE
	True

	EQ
	NE
	UGT
	UGE
	ULT
	ULE
	SGT
	SGE
	SLT
	SLE

	RMWXchg
	RMWAdd
	RMWSub
	RMWAnd
	RMWNand
	RMWOr
	RMWXor
	RMWMax
	RMWMin
	RMWUMax
	RMWUMin
	RMWFAdd
	RMWFSub
	RMWFMax
	RMWFMin
	RMWUIncWrap
	RMWUDecWrap
	RMWUSubCond
	RMWUSubSat
	RMWFMaximum
	RMWFMinimum

	NumPreds
)

var predNames = [NumPreds]string{
	"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true",
	"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
	"xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin", "fadd", "fsub", "fmax", "fmin",
	"uinc_wrap", "udec_wrap", "usub_cond", "usub_sat", "fmaximum", "fminimum",
}

func (p Pred) String() string { return predNames[p] }

// IsSigned tells whether p orders integers as signed.
func (p Pred) IsSigned() bool { return SGT <= p && p <= SLE }

// Unsigned returns the comparison that is p, but reads integers as unsigned.
func (p Pred) Unsigned() Pred {
	if p.IsSigned() {
		return p - SGT + UGT
	}
	return p
}

// Opposite returns the comparison that holds where p does not.
func (p Pred) Opposite() Pred {
	if p <= True { // a set of outcomes
		return True - p
	}
	return [...]Pred{NE, EQ, ULE, ULT, UGE, UGT, SLE, SLT, SGE, SGT}[p-EQ]
}

// Swapped returns the comparison of integers that gives p's result with the operands swapped.
func (p Pred) Swapped() Pred { return [...]Pred{EQ, NE, ULT, ULE, UGT, UGE, SLT, SLE, SGT, SGE}[p-EQ] }

// An Order is the memory ordering of an atomic instruction.
type Order uint8

// The orderings.
const (
	NotAtomic Order = iota
	Unordered
	Monotonic
	Acquire
	Release
	AcqRel
	SeqCst
)

func (o Order) String() string {
	return [...]string{"", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"}[o]
}

// Flags are the one-word modifiers of an instruction.
type Flags uint32

// The flags, in the order that LLVM prints them.
const (
	InBounds Flags = 1 << iota
	NUSW
	NUW
	NSW
	Exact
	Disjoint
	NNeg
	SameSign
	Reassoc
	NoNaNs
	NoInfs
	NoSignedZeros
	AllowReciprocal
	Contract
	ApproxFunc
	Weak
	Volatile
	InAlloca
	SwiftError
	Tail
	MustTail
	NoTail
	// Const marks all that is known before the program runs: constants, expressions of them, and symbols.
	Const

	Fast = Reassoc | NoNaNs | NoInfs | NoSignedZeros | AllowReciprocal | Contract | ApproxFunc
)
