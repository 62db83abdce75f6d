target triple = "spir64-unknown-unknown"

define spir_func void @square(ptr addrspace(1) %p) noinline optnone {
entry:
  %x = load float, ptr addrspace(1) %p, align 4
  %squared = fmul float %x, %x
  store float %squared, ptr addrspace(1) %p, align 4
  ret void
}

define spir_kernel void @fourth_power(ptr addrspace(1) %data) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %slot = getelementptr float, ptr addrspace(1) %data, i64 %id
  call spir_func void @square(ptr addrspace(1) %slot)
  call spir_func void @square(ptr addrspace(1) %slot)
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
