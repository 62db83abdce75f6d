// LAUNCH: 1048576 / 256 : z1048576 f1048576 =8 : floats
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global float *out, global const float *in, int steps) {
  double mean = 6 * in[get_global_id(0)], e = mean;
  for (int i = 0; i < steps; i++) e -= (e - 0.3 * sin(e) - mean) / (1 - 0.3 * cos(e));
  out[get_global_id(0)] = atan2(sin(e), 2 + cos(e)) + pow(e + 1, 1.5);
}
