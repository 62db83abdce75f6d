// LAUNCH: 1024 1024 / 16 16 : z2097152 u2097152 u2097152 =1024 : words
kernel void k(global long *out, global const long *a, global const long *b, int n) {
  local long left[16][17], right[16][17];
  int x = get_local_id(0), y = get_local_id(1);
  long best = LONG_MAX;
  for (int tile = 0; tile < n / 4; tile += 16) {
    left[y][x] = a[get_global_id(1) * n + tile + x] >> 2, right[y][x] = b[(tile + y) * n + get_global_id(0)] >> 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < 16; i++) best = min(best, left[y][i] + right[i][x]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[get_global_id(1) * n + get_global_id(0)] = best;
}
