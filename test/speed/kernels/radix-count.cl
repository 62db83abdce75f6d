// LAUNCH: 262144 / 256 : z16384 u8388608 l16384 =8 =32 : words
kernel void k(global uint *counts, global const uint *keys, local uint *own, int shift, int each) {
  size_t lane = get_local_id(0), n = get_local_size(0);
  for (int d = 0; d < 16; d++) own[d * n + lane] = 0;
  for (int i = 0; i < each; i++) own[(keys[i * get_global_size(0) + get_global_id(0)] >> shift & 15) * n + lane]++;
  for (size_t span = n / 2; span > 0; span /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < span)
      for (int d = 0; d < 16; d++) own[d * n + lane] += own[d * n + lane + span];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lane < 16) counts[lane * get_num_groups(0) + get_group_id(0)] = own[lane * n];
}
