; Atomics on private and constant memory, and through a pointer that may be private or global.
; LLVM: 22
; EXPECT: 1640531522 1013904223 626627296 1499999997 3907690376 3041712679 2893786154 4055616917
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

@seven = addrspace(2) constant i32 7

declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %src = getelementptr i32, ptr addrspace(1) %in, i64 %id
  %dst = getelementptr i32, ptr addrspace(1) %out, i64 %id
  %x = load i32, ptr addrspace(1) %src, align 4
  %own = alloca i32, align 4
  store atomic i32 %x, ptr %own monotonic, align 4
  %seven = load atomic i32, ptr addrspace(2) @seven monotonic, align 4
  %a = atomicrmw max ptr %own, i32 %seven monotonic
  %b = atomicrmw umin ptr %own, i32 1500000000 monotonic
  %c = cmpxchg ptr %own, i32 7, i32 9 monotonic monotonic
  %odd = trunc i64 %id to i1
  %near = addrspacecast ptr %own to ptr addrspace(4)
  %far = addrspacecast ptr addrspace(1) %dst to ptr addrspace(4)
  %either = select i1 %odd, ptr addrspace(4) %near, ptr addrspace(4) %far
  %d = atomicrmw sub ptr addrspace(4) %either, i32 3 monotonic
  %e = atomicrmw xchg ptr %own, i32 0 monotonic
  %ab = xor i32 %a, %b
  %sum = add i32 %ab, %e
  %f = atomicrmw xor ptr addrspace(1) %dst, i32 %sum monotonic
  ret void
}
