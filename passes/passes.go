// Package passes holds the table of named passes, and the small ones among them.
//
// It is no part of the Go API, and may change in any release.
package passes

import (
	"slices"

	"ll2spv/core/ir"
	"ll2spv/passes/builtins"
	"ll2spv/passes/constructors"
	"ll2spv/passes/entry"
	"ll2spv/passes/foreign"
	"ll2spv/passes/images"
	"ll2spv/passes/legalize"
	"ll2spv/passes/loops"
	"ll2spv/passes/memory"
	"ll2spv/passes/promote"
	"ll2spv/passes/renderscript"
	"ll2spv/passes/structure"
)

// A Pass changes a valid module into a valid module, or reports to its log why it cannot.
// It needs no other pass to have run, though it may then have less to do or have to refuse.
type Pass struct {
	Name        string
	Description string
	Run         func(*ir.Module)
}

// All lists the passes, roughly in the order that the pipelines use them.
var All = []Pass{
	// Other machines.
	{"import", "Turns IR for NVPTX, AMDGPU or a processor into SPIR", foreign.Import},
	{"make-kernels", "Gives a module without kernels one for each exported function", makeKernels},
	{"dynamic-local", "Passes CUDA's dynamic shared memory as a last argument", passDynamicLocal},

	// Clean-up.
	{"resolve-symbols", "Removes aliases, addresses of OpenCL C blocks and initializers of local memory", resolveSymbols},
	{"run-constructors", "Runs static constructors, and keeps what they store as initializers", constructors.Run},
	{"remove-unreached", "Deletes the functions and variables that no kernel reaches", removeUnreached},
	{"simplify-cfg", "Removes needless blocks, branches and phis", eachFunction(simplifyCFG)},
	{"lower-const-expr", "Turns constant expressions into instructions", lowerConstExpr},
	{"promote", "Turns allocas into values, splitting aggregates", eachFunction(promote.Function)},
	{"normalize-globals", "Gives constant tables the shape that they are indexed by", normalizeGlobals},
	{"cut-address-cycles", "Numbers the addresses by which initializers lead back to their own variables", cutAddressCycles},
	{"fold", "Computes what is constant and shortens simple expressions", eachFunction(fold)},
	{"cse", "Reuses the result of an equal, earlier instruction", eachFunction(cse)},
	{"dce", "Removes unused instructions, variables and functions", dce},

	// Calls.
	{"lower-indirect-calls", "Turns a call through a pointer into a choice among functions", lowerIndirectCalls},
	{"lower-recursion", "Turns recursion into a loop over a private stack", lowerRecursion},
	{"inline-preparation", "Makes every function but the kernels internal and alwaysinline", prepareInlining},
	{"inline", "Replaces the calls that kernels reach by the callee's body", inline},
	{"inline-required", "Inlines all if a built-in variable or a string for printf is passed around", inlineRequired},
	{"remove-nonkernels", "Sets a SPIR triple and deletes every function but the kernels", removeNonkernels},

	// RenderScript.
	{"global-merge", "Gathers a script's variables in one buffer", renderscript.MergeGlobals},
	{"global-alloc", "Numbers the allocations that kernels access, and passes accessors the number", globalAlloc},
	{"remove-global-allocs", "Deletes the rs_allocation variables", renderscript.RemoveAllocations},
	{"rs-runtime", "Turns accessors into buffer accesses, and drops rsDebug", renderscript.LowerRuntime},
	{"rs-entry", "Gives each kernel of a script an entry point that runs it on one cell", renderscript.AddEntries},

	// Interface.
	{"recover-images", "Gives images and samplers that are bare pointers their types", images.Recover},
	{"opencl-images", "Turns image and sampler builtins into instructions for OpenCL", images.LowerOpenCL},
	{"vulkan-images", "Turns image and sampler builtins into instructions for Vulkan", images.LowerVulkan},
	{"opencl-printf", "Copies the strings of printf to constant memory", openCLPrintf},
	{"vulkan-printf", "Turns printf into records in a buffer", vulkanPrintf},
	{"opencl-interface", "Passes a kernel's i1 and array parameters as OpenCL allows", openCLInterface},
	{"kernel-interface", "Turns kernel arguments into bound variables and push constants", entry.Lower},

	// Builtins.
	{"lower-intrinsics", "Expands the llvm.* intrinsics that match no builtin", lowerIntrinsics},
	{"expand-memory-intrinsics", "Turns memset, memmove and memcpy into code", eachFunction(legalize.MemoryIntrinsics)},
	{"opencl-builtins", "Turns builtin calls into core and OpenCL.std instructions", builtins.OpenCL},
	{"vulkan-builtins", "Turns builtin calls into core and GLSL.std.450 instructions, or code", builtins.Vulkan},

	// Types.
	{"legalize-floats", "Holds bfloat in integers, and computes with it as float", legalize.Floats("bfloat")},
	{"split-aggregates", "Turns struct and array values into their leaves", legalize.Aggregates},
	{"legalize-vectors", "Cuts vectors to the lengths and lanes that OpenCL has", legalize.OpenCLVectors},
	{"vulkan-vectors", "Cuts vectors to the lengths and lanes that Vulkan has", legalize.VulkanVectors},
	{"legalize-integers", "Widens or splits integers of odd widths, and stores i1 as a byte", legalize.Integers},
	{"emulate-floats", "Computes half and double in software, if the device lacks them", emulateFloats},
	{"narrow-integers", "Computes in 32 bits, unless much depends on the upper half of 64", legalize.Narrow},
	{"remove-undefined", "Guards what is only poison to LLVM, and undefined to SPIR-V", eachFunction(removeUndefined)},

	// Speed.
	{"propagate", "Uses what is known of the bits and ranges of integers", eachFunction(propagate)},
	{"combine", "Simplifies expressions by algebra", eachFunction(combine)},
	{"gvn", "Reuses earlier results, also those of loads and stores", eachFunction(gvn)},
	{"dse", "Removes stores that are overwritten before anything reads them", eachFunction(dse)},
	{"if-convert", "Turns short branches into selects", eachFunction(ifConvert)},
	{"rotate", "Moves the test of a loop to its end", eachFunction(loops.Rotate)},
	{"unroll", "Unrolls loops that are small, that index a private array, or that ask for it", eachFunction(unroll)},
	{"unswitch", "Takes a test of what the device does out of loops, by keeping a copy of them for each answer", eachFunction(unswitch)},
	{"licm", "Moves out of loops what they do not change", eachFunction(loops.Hoist)},
	{"shorten-counters", "Gives a loop that counts in 64 bits a copy that counts in 32, for when that is enough", eachFunction(loops.ShortenCounters)},
	{"carry-loads", "Keeps what an iteration loads for the next one, which would load it again", eachFunction(loops.CarryLoads)},
	{"reduce-strength", "Gives an index that grows evenly in a loop a variable of its own", eachFunction(loops.ReduceStrength)},
	{"divide-by-constants", "Turns a division by a constant into a product", eachFunction(legalize.DivideByConstants)},
	{"divide-by-invariants", "Turns a division in a loop into a product, if the loop keeps the divisor, for Vulkan", eachFunction(legalize.DivideByInvariants)},
	{"batch", "Does the iterations of a loop several at a time, with wider loads", eachFunction(loops.Batch)},
	{"convert-bytes", "Makes floats of loaded bytes and shorts without a conversion, for Vulkan", eachFunction(convertBytes)},
	{"pad-arrays", "Lengthens short private arrays, so that a driver keeps them in memory, for Vulkan", eachFunction(padArrays)},
	{"end-together", "Lets the work-items of a kernel that scans a buffer end at one barrier, for Vulkan", loops.EndTogether},
	{"merge-accesses", "Turns neighbouring loads or stores of a buffer into one", eachFunction(mergeAccesses)},
	{"fuse", "Turns a product and a sum that may be contracted into one Fma, for Vulkan", eachFunction(fuse)},

	// Memory.
	{"widen-pointers", "Gives all pointers one width, and makes handles of the narrow ones in memory", widenPointers},
	{"widen-atomics", "Turns narrow atomics into loops that swap a whole word", eachFunction(memory.WidenAtomics)},
	{"pool-variables", "Gathers in one array the private variables that a pointer chooses among, if they are many", eachFunction(poolVariables)},
	{"lower-memory", "Rewrites each pointer as an object and an offset, and each access as whole elements", memory.Lower},

	// Control flow.
	{"hide-overruns", "Passes a constant index that is outside its array through a variable", eachFunction(hideOverruns)},
	{"structure", "Nests control flow into selections and loops with merge blocks", eachFunction(structure.Run)},

	// WebGPU.
	{"webgpu-forms", "Rewrites the constants and instructions that naga does not read", eachFunction(webGPUForms)},
}

// Find returns the pass of a name, or nil.
func Find(name string) *Pass {
	if i := slices.IndexFunc(All, func(p Pass) bool { return p.Name == name }); i >= 0 {
		return &All[i]
	}
	return nil
}

// eachFunction makes a pass of a transformation of one definition.
func eachFunction(transform func(*ir.Function)) func(*ir.Module) {
	return func(m *ir.Module) {
		for _, f := range m.Definitions() {
			transform(f)
			m.Recycle()
		}
	}
}
