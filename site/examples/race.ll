target triple = "spir64-unknown-unknown"

; bins[samples[i] % 8] += 1. The load and the store should be one
;   %old = atomicrmw add ptr addrspace(1) %bin, i32 1 monotonic
define spir_kernel void @histogram(
    ptr addrspace(1) %samples, ptr addrspace(1) %bins) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %source = getelementptr i32, ptr addrspace(1) %samples, i64 %id
  %sample = load i32, ptr addrspace(1) %source, align 4
  %index = and i32 %sample, 7
  %bin = getelementptr i32, ptr addrspace(1) %bins, i32 %index
  %old = load i32, ptr addrspace(1) %bin, align 4
  %new = add i32 %old, 1
  store i32 %new, ptr addrspace(1) %bin, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
