// LAUNCH: 8388608 / 256 : f8388608 f8388608 f8388608 f8388608 =0.001 =7 : floats
kernel void k(global float *weight, global float *mean, global float *spread, global const float *slope, float rate, int step) {
  size_t i = get_global_id(0);
  float g = slope[i], m = mean[i] = 0.9f * mean[i] + 0.1f * g, v = spread[i] = 0.999f * spread[i] + 0.001f * g * g;
  weight[i] -= rate * m / (1 - pow(0.9f, step)) / (sqrt(v / (1 - pow(0.999f, step))) + 1e-8f);
}
