target triple = "spir64-unknown-unknown"

; clang writes  constant int weights[16] = {1, 4, 6};  as a struct, to shorten the zeros.
@weights = addrspace(2) constant <{ i32, i32, i32, [13 x i32] }>
    <{ i32 1, i32 4, i32 6, [13 x i32] zeroinitializer }>, align 4

define spir_kernel void @look_up(ptr addrspace(1) %out) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %index = and i64 %id, 15
  %source = getelementptr [16 x i32], ptr addrspace(2) @weights, i64 0, i64 %index
  %weight = load i32, ptr addrspace(2) %source, align 4
  %slot = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %weight, ptr addrspace(1) %slot, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
