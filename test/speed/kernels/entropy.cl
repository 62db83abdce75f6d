// LAUNCH: 131072 / 256 : z131072 u2097152 =16 : floats
kernel void k(global float *out, global const uint *counts, int bins) {
  float sum = 0;
  for (int i = 0; i < bins; i++) {
    uint four = counts[i * get_global_size(0) + get_global_id(0)];
    for (int b = 0; b < 4; b++) {
      float p = (four >> 8 * b & 255) / 8192.0f;
      if (p > 0) sum -= p * log2(p);
    }
  }
  out[get_global_id(0)] = sum;
}
