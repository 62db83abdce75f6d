// LAUNCH: 16777216 / 256 : z1 z16777216 f16777216 =0.02 : words
kernel void k(global uint *count, global uint *kept, global const float *in, float limit) {
  local uint found, first;
  if (get_local_id(0) == 0) found = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  bool keep = in[get_global_id(0)] < limit;
  uint place = keep ? atomic_inc(&found) : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) first = atomic_add(count, found);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (keep) kept[first + place] = get_global_id(0);
}
