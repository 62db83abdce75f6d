// LAUNCH: 8388608 / 256 : z8388608 f8388608 : floats
kernel void k(global float *out, global const float *in) {
  float x = 8 * in[get_global_id(0)] - 4;
  float gelu = 0.5f * x * (1 + erf(x * M_SQRT1_2_F)), softplus = log1p(exp(x)), logistic = 1 / (1 + exp(-x));
  out[get_global_id(0)] = gelu + x * tanh(softplus) + logistic;
}
