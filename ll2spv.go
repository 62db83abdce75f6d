// Package ll2spv compiles LLVM IR to SPIR-V for OpenCL, Vulkan and RenderScript.
package ll2spv

import "time"

// A Target is the environment that a module is compiled for.
type Target string

// The targets. Auto picks RenderScript for a module with RenderScript's metadata, else Vulkan.
const (
	Auto         Target = "auto"
	OpenCL       Target = "opencl"
	Vulkan       Target = "vulkan"
	RenderScript Target = "renderscript"
)

// Options adjust a compile. The zero value compiles for [Auto] with the target's own pipeline.
type Options struct {
	Target Target
	// Passes, unless nil, replaces the target's pipeline. An empty list runs no pass.
	Passes []string
	// StopAtIR ends the compile after the passes, without SPIR-V.
	StopAtIR bool
	// Snapshots keeps the IR after each step in [Step.IR].
	Snapshots bool
	// SPIRVVersion is "1.0" to "1.6". The default is the lowest version that serves.
	SPIRVVersion string
	// FastMath takes the driver's math instructions, giving up OpenCL's error bounds on Vulkan.
	FastMath bool
	// DebugLines keeps the file names and lines of the input's debug information as OpLine.
	DebugLines bool
}

// A Step is one stage of a compile: "read", a pass, or "emit".
type Step struct {
	Name     string
	Duration time.Duration
	// Instructions is the size of the module after the step.
	Instructions int
	// IR is the module after the step, if [Options.Snapshots] is set. It is empty for "emit".
	IR string
}

// A Pass names and describes one transformation of the IR.
type Pass struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

// A Diagnostic is an error, a warning or a note about the source.
type Diagnostic struct {
	// Severity is "error", "warning" or "note".
	Severity string `json:"severity"`
	Message  string `json:"message"`
	// Line and Column count from 1, Column in characters. Both are 0 if no place is to blame.
	Line   int `json:"line"`
	Column int `json:"column"`
}
