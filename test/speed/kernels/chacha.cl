// LAUNCH: 1048576 / 256 : z16777216 u16 =10 : words
#define STEP(a, b, d, n) a += b, d = rotate(d ^ a, (uint4)n)
#define ROUND STEP(a, b, d, 16), STEP(c, d, b, 12), STEP(a, b, d, 8), STEP(c, d, b, 7)
kernel void k(global uint16 *out, constant uint4 *key, int rounds) {
  uint4 a = key[0], b = key[1], c = key[2], d = key[3] + (uint)get_global_id(0);
  for (int i = 0; i < rounds; i++) {
    ROUND, b = b.yzwx, c = c.zwxy, d = d.wxyz;
    ROUND, b = b.wxyz, c = c.zwxy, d = d.yzwx;
  }
  out[get_global_id(0)] = (uint16)(a + key[0], b + key[1], c + key[2], d + key[3]);
}
