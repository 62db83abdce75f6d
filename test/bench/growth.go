package main

import (
	"runtime"
	"strconv"
	"strings"

	"ll2spv"
)

// smallCount is how many repeats the smaller module of each shape has.
const smallCount = 1000

// A shape is a module that grows in one way: its two parts are repeated, with # as the number of
// the repeat and + as that of the next.
type shape struct{ name, global, body string }

var shapes = []shape{
	{"functions", `
define spir_func i32 @f#(i32 %x) {
  %y = mul i32 %x, %x
  %z = xor i32 %y, #
  ret i32 %z
}`, `
  %v+ = call spir_func i32 @f#(i32 %v#)`},
	{"blocks", "", `
  %test# = icmp ult i32 %v#, #
  br i1 %test#, label %then#, label %else#
then#:
  store i32 #, ptr addrspace(1) %out
  br label %join#
else#:
  %other# = load i32, ptr addrspace(1) %out
  br label %join#
join#:
  %v+ = phi i32 [ %v0, %then# ], [ %other#, %else# ]`},
	{"globals", `
@g# = addrspace(2) constant [2 x i32] [i32 #, i32 +]`, `
  %bit# = and i32 %v#, 1
  %at# = getelementptr i32, ptr addrspace(2) @g#, i32 %bit#
  %v+ = load i32, ptr addrspace(2) %at#`},
	{"uses of one value", "", `
  %product# = mul i32 %v#, %v0
  %v+ = xor i32 %product#, %v0`},
}

func (s shape) module(count int) []byte {
	var globals, body strings.Builder
	for i := range count {
		numbers := strings.NewReplacer("#", strconv.Itoa(i), "+", strconv.Itoa(i+1))
		globals.WriteString(numbers.Replace(s.global))
		body.WriteString(numbers.Replace(s.body))
	}
	return []byte(`target triple = "spir64-unknown-unknown"` + globals.String() + `
define spir_kernel void @k(ptr addrspace(1) %out, i32 %v0) {` + body.String() + `
  store i32 %v` + strconv.Itoa(count) + `, ptr addrspace(1) %out
  ret void
}`)
}

// growth returns what ten times the repeats cost in time and in bytes allocated, on the worse target.
func (s shape) growth() (duration, allocated float64) {
	for _, target := range []ll2spv.Target{ll2spv.OpenCL, ll2spv.Vulkan} {
		smallTime, smallBytes := cost(s.module(smallCount), target)
		largeTime, largeBytes := cost(s.module(10*smallCount), target)
		duration, allocated = max(duration, largeTime/smallTime), max(allocated, largeBytes/smallBytes)
	}
	return duration, allocated
}

func cost(text []byte, target ll2spv.Target) (seconds, bytes float64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	seconds = fastest(func() { must(ll2spv.Compile(text, ll2spv.Options{Target: target})) })
	runtime.ReadMemStats(&after)
	return seconds, float64(after.TotalAlloc - before.TotalAlloc)
}
