target triple = "spir64-unknown-unknown"

; out[i] = (i is odd ? a : b)[i]
define spir_kernel void @interleave(
    ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %odd = trunc i64 %id to i1
  %either = select i1 %odd, ptr addrspace(1) %a, ptr addrspace(1) %b
  %source = getelementptr i32, ptr addrspace(1) %either, i64 %id
  %value = load i32, ptr addrspace(1) %source, align 4
  %slot = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %value, ptr addrspace(1) %slot, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
