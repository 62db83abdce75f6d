// LAUNCH: 4194304 / 256 : z8388608 u4194304 l1024 : words
kernel void k(global int *out, global const short2 *in, local short2 *tile) {
  size_t t = get_local_id(0), n = get_local_size(0);
  tile[t] = in[get_global_id(0)] >> (short)2;
  for (size_t step = 1; step < 16; step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    short detail = tile[t].y - (tile[t].x + tile[min(t + step, n - 1)].x) / 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[t].y = detail;
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[t].x += (detail + tile[t < step ? 0 : t - step].y + 2) >> 2;
  }
  vstore2(convert_int2(tile[t]), get_global_id(0), out);
}
