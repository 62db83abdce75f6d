// LAUNCH: 65536 / 128 : z4194304 f4194304 f16 =64 =10 : floats
kernel void k(global float *out, global const float *in, constant float *taps, int length, int order) {
  float past[16] = {0};
  for (int t = 0; t < length; t++) {
    size_t at = t * get_global_size(0) + get_global_id(0);
    for (int i = order - 1; i > 0; i--) past[i] = past[i - 1];
    past[0] = in[at];
    float sum = 0;
    for (int i = 0; i < order; i++) sum += taps[i] * past[i];
    out[at] = sum;
  }
}
