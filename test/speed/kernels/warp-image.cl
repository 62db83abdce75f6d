// LAUNCH: 4096 2048 / 32 8 : z8388608 u4200000 =4096 : floats
kernel void k(global float *out, global const uchar *in, int n) {
  float x = get_global_id(0) * 0.75f + get_global_id(1) * 0.25f, y = get_global_id(1) * 0.875f + get_global_id(0) * 0.125f;
  int i = x, j = y;
  float s = x - i, t = y - j;
  global const uchar *p = in + j * n + i;
  out[get_global_id(1) * n + get_global_id(0)] = (1 - t) * ((1 - s) * p[0] + s * p[1]) + t * ((1 - s) * p[n] + s * p[n + 1]);
}
