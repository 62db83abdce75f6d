; Intrinsics that mask a pointer, move lanes or convert a half, and convergence tokens.
; LLVM: 22
; EXPECT: 4055616904 4055616908 4055616912 4055616916 4055616920 4055616924 2415085393 3428989623
target triple = "spir64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)
declare i16 @llvm.convert.to.fp16.f32(float)
declare float @llvm.convert.from.fp16.f32(i16)

define i32 @twice(i32 %x) convergent {
  %y = shl i32 %x, 1
  ret i32 %y
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) convergent {
entry:
  %token = call token @llvm.experimental.convergence.entry()
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %src = getelementptr i32, ptr addrspace(1) %in, i64 %id
  %dst = getelementptr i32, ptr addrspace(1) %out, i64 %id
  %tagged = getelementptr i8, ptr addrspace(1) %src, i64 3
  %address = ptrtoint ptr addrspace(1) %tagged to i64
  %marked = or i64 %address, u0x8000000000000000
  %odd = inttoptr i64 %marked to ptr addrspace(1)
  %near = call ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1) %odd, i64 u0x7fffffffffffffff)
  %aligned = call ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1) %near, i64 -4)
  %same = icmp eq ptr addrspace(1) %aligned, %src
  %from = select i1 %same, ptr addrspace(1) %aligned, ptr addrspace(1) %in
  %v = load <8 x i32>, ptr addrspace(1) %from, align 4
  %pair = call <2 x i32> @llvm.vector.extract.v2i32.v8i32(<8 x i32> %v, i64 2)
  %reversed = call <8 x i32> @llvm.vector.reverse.v8i32(<8 x i32> %v)
  %mixed = call <8 x i32> @llvm.vector.insert.v8i32.v2i32(<8 x i32> %reversed, <2 x i32> %pair, i64 6)
  %lane = extractelement <8 x i32> %mixed, i64 %id
  %float = uitofp i64 %id to float
  %bits = call i16 @llvm.convert.to.fp16.f32(float %float)
  %doubled = add i16 %bits, 1024
  %back = call float @llvm.convert.from.fp16.f32(i16 %doubled)
  %whole = fptoui float %back to i32
  %more = call i32 @twice(i32 %whole) [ "convergencectrl"(token %token) ]
  %sum = add i32 %lane, %more
  store i32 %sum, ptr addrspace(1) %dst, align 4
  ret void
}
