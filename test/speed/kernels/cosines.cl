// LAUNCH: 2048 2048 / 8 8 : z4194304 f4194304 =2048 : floats
kernel void k(global float *out, global const float *in, int width) {
  local float tile[8][8], turned[8][8];
  int u = get_local_id(0), v = get_local_id(1), at = get_global_id(1) * width + get_global_id(0);
  tile[v][u] = in[at];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0;
  for (int x = 0; x < 8; x++) sum += tile[v][x] * cospi((2 * x + 1) * u / 16.0f);
  turned[u][v] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  sum = 0;
  for (int y = 0; y < 8; y++) sum += turned[u][y] * cospi((2 * y + 1) * v / 16.0f);
  out[at] = sum / 4;
}
