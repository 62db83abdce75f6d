; Steps of over 4 GiB that cancel, a load that begins inside a constant vector, and an undefined i128.
; LLVM: 22
; EXPECT: 3668339987 774553834 2175734977 3576916120 683129967 2084311110 3485492253 591706100
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

@vector = addrspace(2) constant <3 x i32> <i32 1, i32 2, i32 3>

declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %src = getelementptr i32, ptr addrspace(1) %in, i64 %id
  %dst = getelementptr i32, ptr addrspace(1) %out, i64 %id
  %x = load i32, ptr addrspace(1) %src, align 4
  %back = sub i64 %id, 536870912
  %beyond = getelementptr [3 x i32], ptr addrspace(1) %in, i64 536870912
  %row = getelementptr [3 x i32], ptr addrspace(1) %beyond, i64 %back
  %y = load i32, ptr addrspace(1) %row, align 4
  %tail = load <3 x i32>, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @vector, i32 4), align 4
  %two = extractelement <3 x i32> %tail, i32 0
  %wide = zext i32 %x to i128
  %unknown = shl i128 undef, 96
  %both = or i128 %unknown, %wide
  %low = trunc i128 %both to i32
  %product = mul i32 %y, %two
  %sum = add i32 %product, %low
  store i32 %sum, ptr addrspace(1) %dst, align 4
  ret void
}
