// LAUNCH: 65536 / 256 : z256 u16777216 l2048 =16777216 : words
kernel void k(global uint *out, global const int *in, local long *part, uint n) {
  long sum = 0;
  for (size_t i = get_global_id(0); i < n; i += get_global_size(0)) sum += (long)in[i] * (in[i] >> 20);
  part[get_local_id(0)] = sum;
  for (size_t span = get_local_size(0) / 2; span; span >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) < span) part[get_local_id(0)] += part[get_local_id(0) + span];
  }
  if (get_local_id(0) == 0) out[get_group_id(0)] = part[0] >> 20;
}
