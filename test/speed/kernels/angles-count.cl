// LAUNCH: 65536 / 128 : z32 f262144 f4096 =512 : words
kernel void k(global uint *counts, global const float4 *own, global const float4 *others, int n) {
  local uint bins[32];
  if (get_local_id(0) < 32) bins[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  float4 p = own[get_global_id(0)];
  for (int i = 0; i < n; i++) {
    float4 d = fabs(p - others[i]);
    atomic_inc(&bins[(int)(fmax(fmax(d.x, d.y), d.z) * 32)]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) < 32) atomic_add(&counts[get_local_id(0)], bins[get_local_id(0)]);
}
