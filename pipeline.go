package ll2spv

import (
	"slices"

	"ll2spv/passes"
)

var openCLPipeline = []string{
	"import",
	"resolve-symbols",
	"run-constructors",
	"remove-unreached",
	"lower-indirect-calls",
	"lower-recursion",
	"dynamic-local",
	"simplify-cfg",
	"lower-const-expr",
	"promote",
	"inline-required",
	"recover-images",
	"opencl-images",
	"opencl-printf",
	"opencl-interface",
	"lower-intrinsics",
	"legalize-floats",
	"widen-pointers",
	"cut-address-cycles",
	"expand-memory-intrinsics",
	"opencl-builtins",
	"widen-atomics",
	"legalize-vectors",
	"legalize-integers",
	"remove-undefined",
	"dce",
}

var vulkanPipeline = []string{
	"import",
	"make-kernels",
	"resolve-symbols",
	"run-constructors",
	"lower-indirect-calls",
	"lower-recursion",
	"dynamic-local",
	"simplify-cfg",
	"normalize-globals",
	"inline-preparation",
	"inline",
	"remove-nonkernels",
	"lower-const-expr",
	"promote",
	"fold",
	"recover-images",
	"vulkan-images",
	"vulkan-printf",
	"kernel-interface",
}

var renderScriptPipeline = []string{
	"lower-indirect-calls",
	"lower-recursion",
	"global-merge",
	"inline-preparation",
	"inline",
	"remove-nonkernels",
	"global-alloc",
	"remove-global-allocs",
	"rs-runtime",
	"rs-entry",
	"inline-preparation",
	"inline",
	"remove-nonkernels",
	"lower-const-expr",
}

// A stage is some passes in a row. One that is only for speed is left out by [Options.Unoptimized].
type stage struct {
	forSpeed bool
	passes   []string
}

// shaderLowering takes entry points that have no arguments and no calls to a Vulkan shader.
var shaderLowering = []stage{
	{false, []string{"lower-intrinsics", "legalize-floats", "vulkan-builtins", "widen-atomics", "promote", "pool-variables"}},
	// Unrolling comes before types are made legal, since promoting the arrays that it frees may give any type.
	{true, []string{"unswitch", "combine", "gvn", "dce", "if-convert", "rotate", "unroll", "promote", "simplify-cfg"}},
	{false, []string{"split-aggregates", "vulkan-vectors", "legalize-integers", "emulate-floats"}},
	{true, []string{"combine", "licm", "shorten-counters", "gvn", "dse", "if-convert", "carry-loads", "merge-accesses", "fuse"}},
	{false, []string{"lower-memory", "fold", "narrow-integers"}},
	{true, []string{
		"propagate", "combine", "divide-by-constants", "divide-by-invariants", "cse", "reduce-strength", "batch",
		"licm", "convert-bytes", "end-together",
	}},
	{false, []string{"fold", "remove-undefined", "cse", "dce"}},
	{true, []string{"pad-arrays"}},
	{false, []string{"simplify-cfg", "hide-overruns", "structure"}},
}

var pipelines = map[Target][]stage{
	OpenCL:       {{false, openCLPipeline}},
	Vulkan:       append([]stage{{false, vulkanPipeline}}, shaderLowering...),
	WebGPU:       slices.Concat([]stage{{false, vulkanPipeline}}, shaderLowering, []stage{{false, []string{"webgpu-forms"}}}),
	RenderScript: append([]stage{{false, renderScriptPipeline}}, shaderLowering...),
}

// passNames returns the passes that a compile runs.
func (o *Options) passNames() (names []string) {
	if o.Passes != nil {
		return o.Passes
	}
	target := o.Target
	if target == Auto || target == "" {
		target = Vulkan
	}
	build, _ := o.buildOptions()
	for _, s := range pipelines[target] {
		if !s.forSpeed || !o.Unoptimized && !build.NoOptimization {
			names = append(names, s.passes...)
		}
	}
	return names
}

// A Pass names and describes one transformation of the IR.
type Pass struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

// Pipeline returns a target's passes in order, or nil if there is no such target.
// For [Auto] it returns those of [Vulkan].
func Pipeline(target Target) []Pass { return Options{Target: target}.Pipeline() }

// Pipeline returns the passes that a compile with these options runs, or nil if they are wrong.
func (o Options) Pipeline() (list []Pass) {
	if o.check() != nil {
		return nil
	}
	for _, pass := range findPasses(o.passNames()) {
		list = append(list, Pass{pass.Name, pass.Description})
	}
	return list
}

// Passes returns every pass that [Options.Passes] may name.
func Passes() []Pass {
	var list []Pass
	for _, pass := range passes.All {
		list = append(list, Pass{pass.Name, pass.Description})
	}
	return list
}

func findPasses(names []string) []*passes.Pass {
	list := make([]*passes.Pass, len(names))
	for i, name := range names {
		list[i] = passes.Find(name)
	}
	return list
}
