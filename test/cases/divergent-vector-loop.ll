; Work-items leave a loop at different times, and then use the vector that it carries.
; LLVM: 22
; EXPECT: 774553834 2971870260 76129654 3098215336 3872769170 325676188 3040947390 1901463376
target triple = "spir64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %src = getelementptr i32, ptr addrspace(1) %in, i64 %id
  %dst = getelementptr i32, ptr addrspace(1) %out, i64 %id
  %x = load i32, ptr addrspace(1) %src, align 4
  %rounds = and i32 %x, 3
  %one = insertelement <2 x i32> poison, i32 %x, i32 0
  %both = insertelement <2 x i32> %one, i32 %x, i32 1
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = phi <2 x i32> [ %both, %entry ], [ %w, %loop ]
  %w = mul <2 x i32> %v, <i32 7, i32 3>
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %rounds
  br i1 %more, label %loop, label %exit

exit:
  %a = extractelement <2 x i32> %w, i32 0
  %b = extractelement <2 x i32> %w, i32 1
  %r = add i32 %a, %b
  store i32 %r, ptr addrspace(1) %dst, align 4
  ret void
}
