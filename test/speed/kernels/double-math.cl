// LAUNCH: 1048576 / 256 : z1048576 f1048576 : floats
kernel void k(global float *out, global const float *in) {
  double x = in[get_global_id(0)] + 0.1, sum = 0;
  for (int i = 1; i <= 4; i++) sum += exp(-x * i) * cos(x * i) + log(x + i) + sqrt(x * i);
  out[get_global_id(0)] = sum;
}
