target triple = "spir64-unknown-unknown"

; out[i] = 0 + 1 + ... + i, in the closed form that LLVM finds for such a loop.
define spir_kernel void @triangle(ptr addrspace(1) %out) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %n = trunc i64 %id to i33
  %next = add i33 %n, 1
  %product = mul i33 %n, %next
  %half = lshr i33 %product, 1
  %sum = trunc i33 %half to i32
  %slot = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %sum, ptr addrspace(1) %slot, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
