target triple = "spir64-unknown-unknown"

@primes = addrspace(2) constant [4 x i32] [i32 2, i32 3, i32 5, i32 7], align 4

; out[i] = i * primes[2]
define spir_kernel void @scale(ptr addrspace(1) %out) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %i = trunc i64 %id to i32
  %factor = load i32, ptr addrspace(2) getelementptr (
      [4 x i32], ptr addrspace(2) @primes, i64 0, i64 2), align 4
  %product = mul i32 %i, %factor
  %slot = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %product, ptr addrspace(1) %slot, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
