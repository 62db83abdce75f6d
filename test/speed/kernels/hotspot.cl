// LAUNCH: 2048 2048 / 16 16 : z4194304 f4194304 f4194304 =2048 =4 : floats
kernel void k(global float *out, global const float *heat, global const float *power, int n, int steps) {
  local float now[16][16], next[16][16];
  int x = get_local_id(0), y = get_local_id(1), at = get_global_id(1) * n + get_global_id(0);
  int west = max(x - 1, 0), east = min(x + 1, 15), north = max(y - 1, 0), south = min(y + 1, 15);
  now[y][x] = heat[at];
  for (int i = 0; i < steps; i++) {
    barrier(CLK_LOCAL_MEM_FENCE);
    next[y][x] = now[y][x] + 0.1f * (power[at] + (now[south][x] + now[north][x] - 2.0f * now[y][x]) / 1.1f + (now[y][east] + now[y][west] - 2.0f * now[y][x]) / 1.3f);
    barrier(CLK_LOCAL_MEM_FENCE);
    now[y][x] = next[y][x];
  }
  out[at] = now[y][x];
}
