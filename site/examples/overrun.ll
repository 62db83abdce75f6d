target triple = "spir64-unknown-unknown"

; out[i] = in[i + 1] - in[i], though the last i has no successor
define spir_kernel void @differences(
    ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %here = getelementptr float, ptr addrspace(1) %in, i64 %id
  %next = getelementptr float, ptr addrspace(1) %here, i64 1
  %a = load float, ptr addrspace(1) %here, align 4
  %b = load float, ptr addrspace(1) %next, align 4
  %difference = fsub float %b, %a
  %slot = getelementptr float, ptr addrspace(1) %out, i64 %id
  store float %difference, ptr addrspace(1) %slot, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
