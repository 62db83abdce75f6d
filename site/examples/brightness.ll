target datalayout = "e-p:32:32-i64:64-v128:64:128-n32-S64"
target triple = "armv7-none-linux-gnueabi"

@gain = global float 1.5, align 4

; uchar4 RS_KERNEL brighten(uchar4 in): scales red, green and blue by the exported gain.
define <4 x i8> @brighten(<4 x i8> %in) {
entry:
  %gain = load float, ptr @gain, align 4
  %pair = insertelement <2 x float> <float 0.0, float 1.0>, float %gain, i32 0
  %gains = shufflevector <2 x float> %pair, <2 x float> poison,
      <4 x i32> <i32 0, i32 0, i32 0, i32 1>
  %colour = uitofp <4 x i8> %in to <4 x float>
  %scaled = fmul <4 x float> %colour, %gains
  %clamped = call <4 x float> @_Z5clampDv4_fff(<4 x float> %scaled, float 0.0, float 255.0)
  %out = fptoui <4 x float> %clamped to <4 x i8>
  ret <4 x i8> %out
}

declare <4 x float> @_Z5clampDv4_fff(<4 x float>, float, float)

!\23rs_export_var = !{!0}
!\23rs_export_foreach_name = !{!1, !2}
!\23rs_export_foreach = !{!3, !4}

!0 = !{!"gain", !"1"}
!1 = !{!"root"}
!2 = !{!"brighten"}
!3 = !{!"0"}
!4 = !{!"35"} ; a kernel with an input and an output
