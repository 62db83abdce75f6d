target triple = "spir64-unknown-unknown"

; Reads one buffer both as floats and as bytes: out[i] = in[i] + its top byte.
define spir_kernel void @pun(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %whole = getelementptr float, ptr addrspace(1) %in, i64 %id
  %value = load float, ptr addrspace(1) %whole, align 4
  %top = getelementptr i8, ptr addrspace(1) %whole, i64 3
  %byte = load i8, ptr addrspace(1) %top, align 1
  %extra = uitofp i8 %byte to float
  %sum = fadd float %value, %extra
  %slot = getelementptr float, ptr addrspace(1) %out, i64 %id
  store float %sum, ptr addrspace(1) %slot, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
