target datalayout = "e-p:32:32-i64:64-v128:64:128-n32-S64"
target triple = "armv7-none-linux-gnueabi"

@level = global i32 128, align 4

; Java calls this on the CPU.
define void @set_level(i32 %percent) {
entry:
  %scaled = mul i32 %percent, 255
  %level = udiv i32 %scaled, 100
  store i32 %level, ptr @level, align 4
  ret void
}

define i32 @threshold(i32 %in) {
entry:
  %level = load i32, ptr @level, align 4
  %above = icmp sgt i32 %in, %level
  %out = select i1 %above, i32 255, i32 0
  ret i32 %out
}

!\23rs_export_var = !{!0}
!\23rs_export_func = !{!1}
!\23rs_export_foreach_name = !{!2, !3}
!\23rs_export_foreach = !{!4, !5}

!0 = !{!"level", !"5"}
!1 = !{!"set_level"}
!2 = !{!"root"}
!3 = !{!"threshold"}
!4 = !{!"0"}
!5 = !{!"35"} ; a kernel with an input and an output
