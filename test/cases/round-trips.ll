; Conversions that round, each followed by the one back. Drivers drop such a pair unless told not to.
; LLVM: 22
; EXPECT: 2654435712 1013904256 3668339968 2027808512 387276928 3041712640 1401181184 4055616896
; EXPECT: 2654435840 1013904256 3668339968 2027808512 387276928 3041712640 1401181184 4055617024
; EXPECT: 4294967217 4294967266 19 4294967236 4294967285 38 4294967255 4294967176
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %src = getelementptr i32, ptr addrspace(1) %in, i64 %id
  %x = load i32, ptr addrspace(1) %src, align 4
  %signed = sitofp i32 %x to float
  %a = fptosi float %signed to i32
  %unsigned = uitofp i32 %x to float
  %b = fptoui float %unsigned to i32
  %exact = uitofp i32 %x to double
  %narrow = fptrunc double %exact to float
  %wide = fpext float %narrow to double
  %lost = fsub double %exact, %wide
  %c = fptosi double %lost to i32
  %dst.a = getelementptr i32, ptr addrspace(1) %out, i64 %id
  %dst.b = getelementptr i32, ptr addrspace(1) %dst.a, i64 8
  %dst.c = getelementptr i32, ptr addrspace(1) %dst.a, i64 16
  store i32 %a, ptr addrspace(1) %dst.a, align 4
  store i32 %b, ptr addrspace(1) %dst.b, align 4
  store i32 %c, ptr addrspace(1) %dst.c, align 4
  ret void
}
