// LAUNCH: 1048576 / 256 : z1048576 f1048576 =64 : floats
kernel void k(global float *out, global const float *in, int steps) {
  float r = 2.2f + 0.6f * in[get_global_id(0)], x = 0.3f, sum = 0;
  for (int i = 0; i < steps; i++) {
    x = r * x * (1 - x);
    sum += log2(0.1f + fabs(r - 2 * r * x));
  }
  out[get_global_id(0)] = sum / steps;
}
