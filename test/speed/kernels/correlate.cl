// LAUNCH: 262144 / 256 : z262144 u140000 u256 =512 : floats
kernel void k(global float *out, global const short *samples, global const short *pattern, int n) {
  int at = get_global_id(0);
  float sum = 0, energy = 0;
  for (int i = 0; i < n; i++) {
    float x = samples[at + i];
    sum += x * pattern[i], energy += x * x;
  }
  out[at] = sum / sqrt(energy) + 1e5f;
}
