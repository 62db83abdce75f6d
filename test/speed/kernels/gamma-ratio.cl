// LAUNCH: 2097152 / 256 : z2097152 f2097152 : floats
kernel void k(global float *out, global const float *in) {
  float x = in[get_global_id(0)] * 8 + 0.5f;
  out[get_global_id(0)] = exp(lgamma(x + 2.5f) - lgamma(x)) / tgamma(x) + erfc(x / 4) + expm1(x / 8) + asinh(x) + cospi(x);
}
