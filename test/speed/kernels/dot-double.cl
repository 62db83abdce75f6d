// LAUNCH: 512 512 / 16 16 : z262144 f262144 f262144 =512 : floats
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global float *out, global const float *a, global const float *b, int n) {
  int i = get_global_id(0), j = get_global_id(1);
  double xy = 0, xx = 0, yy = 0;
  for (int t = 0; t < n; t++) {
    double x = a[t * n + i], y = b[t * n + j];
    xy += x * y, xx += x * x, yy += y * y;
  }
  out[j * n + i] = xy / sqrt(xx * yy);
}
