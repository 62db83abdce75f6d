// LAUNCH: 1048576 / 256 : z16777216 f16777216 =32 : floats
kernel void k(global float16 *out, global const float16 *in, int n) {
  float16 x = in[get_global_id(0)], y = x.sfedcba9876543210;
  for (int i = 0; i < n; i++) x = mad(x, 0.5f, y * 0.25f), y = select(y, x.s123456789abcdef0, x > 2 * y + 4);
  out[get_global_id(0)] = x + y;
}
