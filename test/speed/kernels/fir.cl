// LAUNCH: 4194304 / 256 : z4194304 f4194400 f64 =63 : floats
kernel void k(global float *out, global const float *in, constant float *taps, int count) {
  size_t i = get_global_id(0);
  float sum = 0;
  for (int t = 0; t < count; t++) sum += in[i + t] * taps[t];
  out[i] = sum;
}
