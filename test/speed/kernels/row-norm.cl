// LAUNCH: 2097152 / 256 : z16777216 f16777216 l1024 =2048 : floats
kernel void k(global float *out, global const float *in, local float *sums, int width) {
  size_t row = get_group_id(0) * width;
  int own = get_local_id(0), group = get_local_size(0);
  float sum = 0;
  for (int i = own; i < width; i += group) sum += in[row + i] * in[row + i];
  sums[own] = sum;
  for (int reach = group / 2; reach > 0; reach /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (own < reach) sums[own] += sums[own + reach];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  float scale = rsqrt(sums[0] / width + 1e-5f);
  for (int i = own; i < width; i += group) out[row + i] = in[row + i] * scale;
}
