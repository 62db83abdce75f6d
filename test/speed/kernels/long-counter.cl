// LAUNCH: 4194304 / 256 : z4194304 f4194400 f64 =48 : floats
kernel void k(global float *out, global const float *signal, global const float *pattern, int length) {
  size_t at = get_global_id(0);
  float sum = 0;
  for (size_t i = 0; i < length; i++) sum += fabs(signal[at + i] - pattern[i]);
  out[at] = sum;
}
