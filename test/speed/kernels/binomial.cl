// LAUNCH: 1048576 / 256 : z4096 f4096 l1032 =255 : floats
kernel void k(global float *out, global const float *in, local float *values, int steps) {
  int i = get_local_id(0);
  float up = exp(0.3f * sqrt(1.0f / steps)), chance = (1.0001f - 1 / up) / (up - 1 / up);
  values[i] = fmax((50 + 50 * in[get_group_id(0)]) * pown(up, 2 * i - steps) - 70, 0);
  for (int left = steps; left > 0; left--) {
    barrier(CLK_LOCAL_MEM_FENCE);
    float next = i < left ? chance * values[i + 1] + (1 - chance) * values[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    values[i] = next;
  }
  if (i == 0) out[get_group_id(0)] = values[0];
}
