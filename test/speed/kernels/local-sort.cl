// LAUNCH: 4194304 / 256 : z4194304 u4194304 : words
kernel void k(global uint *out, global const uint *in) {
  local uint keys[256];
  int own = get_local_id(0), rank = 0;
  uint key = keys[own] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int j = 0; j < get_local_size(0); j++) rank += keys[j] < key || (keys[j] == key && j < own);
  out[get_group_id(0) * 256 + rank] = key;
}
