// LAUNCH: 1048576 / 128 : z8192 z16777216 f4096 =4096 : floats
kernel void k(global float *out, global const half *weights, global const float4 *x, int n) {
  local float part[128];
  int t = get_local_id(0), row = get_group_id(0);
  float sum = 0;
  for (int i = t; i < n / 4; i += 128) sum += dot(vloada_half4(row * n / 4 + i, weights) + 1, x[i]);
  part[t] = sum;
  for (int span = 64; span; span /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < span) part[t] += part[t + span];
  }
  if (t == 0) out[row] = part[0];
}
