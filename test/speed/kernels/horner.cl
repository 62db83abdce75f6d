// LAUNCH: 4194304 / 256 : z4194304 f4194304 f128 =128 : floats
kernel void k(global float *out, global const float *in, global const float *coefficients, int count) {
  float x = in[get_global_id(0)], sum = 0;
  for (int i = count - 1; i >= 0; i--) sum = sum * x + coefficients[i];
  out[get_global_id(0)] = sum;
}
