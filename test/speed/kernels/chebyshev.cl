// LAUNCH: 1048576 / 256 : z1048576 f2097152 f144 =8 : floats
kernel void k(global float *out, global const float2 *at, global const float *c, int order) {
  float2 p = 2 * at[get_global_id(0)] - 1;
  float tx[12], ty[12], sum = 0;
  tx[0] = ty[0] = 1, tx[1] = p.x, ty[1] = p.y;
  for (int i = 2; i < order; i++) {
    tx[i] = 2 * p.x * tx[i - 1] - tx[i - 2];
    ty[i] = 2 * p.y * ty[i - 1] - ty[i - 2];
  }
  for (int i = 0; i < order; i++)
    for (int j = 0; j < order; j++) sum += c[i * order + j] * tx[i] * ty[j];
  out[get_global_id(0)] = sum;
}
