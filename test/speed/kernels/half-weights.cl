// LAUNCH: 512 512 / 32 8 : z262144 f262144 z131072 =512 : floats
kernel void k(global float *out, global const float *in, global const half *weights, int n) {
  int unit = get_global_id(0), sample = get_global_id(1);
  float sum = 0;
  for (int i = 0; i < n; i++) sum += in[sample * n + i] * (vload_half(i * n + unit, weights) + 1);
  out[sample * n + unit] = sum;
}
