target datalayout = "e-p:32:32-i64:64-v128:64:128-n32-S64"
target triple = "armv7-none-linux-gnueabi"

%struct.rs_allocation = type { ptr }

@row = common global %struct.rs_allocation zeroinitializer, align 4

; int RS_KERNEL mirror(uint32_t x): the cells of the allocation row, back to front.
define i32 @mirror(i32 %x) {
entry:
  %raw = load i32, ptr @row, align 4
  %handle = insertvalue [1 x i32] undef, i32 %raw, 0
  %width = call i32 @_Z19rsAllocationGetDimX13rs_allocation([1 x i32] %handle)
  %last = sub i32 %width, 1
  %opposite = sub i32 %last, %x
  %cell = call i32 @_Z18rsGetElementAt_int13rs_allocationj([1 x i32] %handle, i32 %opposite)
  ret i32 %cell
}

declare i32 @_Z19rsAllocationGetDimX13rs_allocation([1 x i32])
declare i32 @_Z18rsGetElementAt_int13rs_allocationj([1 x i32], i32)

!\23rs_export_var = !{!0}
!\23rs_object_slots = !{!3}
!\23rs_export_foreach_name = !{!1, !2}
!\23rs_export_foreach = !{!3, !4}

!0 = !{!"row", !"20"}
!1 = !{!"root"}
!2 = !{!"mirror"}
!3 = !{!"0"}
!4 = !{!"42"} ; a kernel with an output that takes x
