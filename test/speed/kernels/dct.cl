// LAUNCH: 2048 2048 / 8 8 : z4194304 f4194304 f64 =2048 : floats
kernel void k(global float *out, global const float *in, constant float *basis, int width) {
  local float block[8][8], rows[8][8];
  int x = get_local_id(0), y = get_local_id(1), at = get_global_id(1) * width + get_global_id(0);
  block[y][x] = in[at];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0;
  for (int i = 0; i < 8; i++) sum += block[y][i] * basis[x * 8 + i];
  rows[y][x] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  sum = 0;
  for (int i = 0; i < 8; i++) sum += rows[i][x] * basis[y * 8 + i];
  out[at] = sum;
}
