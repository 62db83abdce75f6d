target triple = "spir64-unknown-unknown"

%opencl.image2d_ro_t = type opaque
%opencl.image2d_wo_t = type opaque
%opencl.sampler_t = type opaque

; Each pixel becomes its difference from the one below and to the right.
; This is the typed-pointer syntax of LLVM 14 and before.
define spir_kernel void @edges(
    %opencl.image2d_ro_t addrspace(1)* %in,
    %opencl.image2d_wo_t addrspace(1)* %out) {
entry:
  %x = call spir_func i64 @_Z13get_global_idj(i32 0)
  %y = call spir_func i64 @_Z13get_global_idj(i32 1)
  %only_x = insertelement <2 x i64> undef, i64 %x, i32 0
  %xy = insertelement <2 x i64> %only_x, i64 %y, i32 1
  %here = trunc <2 x i64> %xy to <2 x i32>
  %there = add <2 x i32> %here, <i32 1, i32 1>

  ; 18 is CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST.
  %sampler = call %opencl.sampler_t addrspace(2)* @__translate_sampler_initializer(i32 18)
  %a = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(
      %opencl.image2d_ro_t addrspace(1)* %in,
      %opencl.sampler_t addrspace(2)* %sampler, <2 x i32> %here)
  %b = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(
      %opencl.image2d_ro_t addrspace(1)* %in,
      %opencl.sampler_t addrspace(2)* %sampler, <2 x i32> %there)

  %change = fsub <4 x float> %a, %b
  %edge = call spir_func <4 x float> @_Z4fabsDv4_f(<4 x float> %change)
  %bright = fmul <4 x float> %edge, <float 4.0, float 4.0, float 4.0, float 0.0>
  %pixel = insertelement <4 x float> %bright, float 1.0, i32 3
  call spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(
      %opencl.image2d_wo_t addrspace(1)* %out, <2 x i32> %here, <4 x float> %pixel)
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func <4 x float> @_Z4fabsDv4_f(<4 x float>)
declare %opencl.sampler_t addrspace(2)* @__translate_sampler_initializer(i32)
declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(
    %opencl.image2d_ro_t addrspace(1)*, %opencl.sampler_t addrspace(2)*, <2 x i32>)
declare spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(
    %opencl.image2d_wo_t addrspace(1)*, <2 x i32>, <4 x float>)
