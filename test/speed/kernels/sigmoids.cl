// LAUNCH: 262144 / 256 : z262144 f2097152 f640 =64 : floats
kernel void k(global float *out, global const float *in, constant float *weights, int hidden) {
  float x[8], y = 0;
  for (int i = 0; i < 8; i++) x[i] = in[i * get_global_size(0) + get_global_id(0)] - 0.5f;
  for (int h = 0; h < hidden; h++) {
    float a = weights[h * 10 + 8];
    for (int i = 0; i < 8; i++) a += weights[h * 10 + i] * x[i];
    y += weights[h * 10 + 9] / (1 + exp(-a));
  }
  out[get_global_id(0)] = y;
}
