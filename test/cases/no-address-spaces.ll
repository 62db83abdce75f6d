; Buffers that are plain and generic pointers, and an intrinsic that is called on two types by one name.
; LLVM: 22
; EXPECT: 3668339987 3668339987 3668339987 2027808452 2000000000 3041712678 2000000000 4055616904
target triple = "spir64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

define i32 @get(ptr %p) {
  %x = load i32, ptr %p, align 4
  ret i32 %x
}

define spir_kernel void @k(ptr %out, ptr addrspace(4) %in) {
entry:
  %own = alloca i32, align 4
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %at = call i64 @llvm.umax(i64 %id, i64 2)
  %src = getelementptr i32, ptr addrspace(4) %in, i64 %at
  %dst = getelementptr i32, ptr %out, i64 %id
  %x = load i32, ptr addrspace(4) %src, align 4
  store i32 %x, ptr %dst, align 4
  store i32 2000000000, ptr %own, align 4
  %a = call i32 @get(ptr %dst)
  %b = call i32 @get(ptr %own)
  %larger = call i32 @llvm.umax(i32 %a, i32 %b)
  store i32 %larger, ptr %dst, align 4
  ret void
}
