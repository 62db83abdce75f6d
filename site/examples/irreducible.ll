target triple = "spir64-unknown-unknown"

; Counts the steps of a Collatz sequence.
; The loop can be entered at either of two blocks.
define spir_kernel void @collatz(ptr addrspace(1) %out) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %i = trunc i64 %id to i32
  %start = add i32 %i, 2
  %start_odd = trunc i32 %start to i1
  br i1 %start_odd, label %triple, label %halve

triple:
  %odd = phi i32 [ %start, %entry ], [ %half, %check ]
  %steps_a = phi i32 [ 0, %entry ], [ %halved, %check ]
  %thrice = mul i32 %odd, 3
  %grown = add i32 %thrice, 1
  %tripled = add i32 %steps_a, 1
  br label %halve

halve:
  %even = phi i32 [ %start, %entry ], [ %grown, %triple ], [ %half, %check ]
  %steps_b = phi i32 [ 0, %entry ], [ %tripled, %triple ], [ %halved, %check ]
  %half = lshr i32 %even, 1
  %halved = add i32 %steps_b, 1
  %one = icmp eq i32 %half, 1
  br i1 %one, label %done, label %check

check:
  %is_odd = trunc i32 %half to i1
  br i1 %is_odd, label %triple, label %halve

done:
  %slot = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %halved, ptr addrspace(1) %slot, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
