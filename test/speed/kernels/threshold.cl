// LAUNCH: 16777216 / 256 : z16777216 f16777216 =0.97 : floats
kernel void k(global float *out, global const float *in, float limit) {
  size_t i = get_global_id(0);
  float x = in[i];
  if (x > limit) out[i] = asinh(x) + sinh(x) * atan(x);
}
