// LAUNCH: 1048576 / 256 : z4194304 u4194304 =10 : words
#define MIX(a, b, c, d) a += b, d = rotate(d ^ a, 16u), c += d, b = rotate(b ^ c, 12u), a += b, d = rotate(d ^ a, 8u), c += d, b = rotate(b ^ c, 7u)
kernel void k(global uint4 *out, global const uint4 *in, int rounds) {
  uint4 a = in[get_global_id(0)], b = a.yzwx + 1, c = ~a, d = get_global_id(0);
  for (int i = 0; i < rounds; i++) {
    MIX(a, b, c, d);
    MIX(a, b.yzwx, c.zwxy, d.wxyz);
  }
  out[get_global_id(0)] = a ^ b ^ c ^ d;
}
