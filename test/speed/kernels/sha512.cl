// LAUNCH: 262144 / 128 : z524288 u8388608 u160 : words
#define R(x, n) (x >> n | x << (64 - n))
kernel void k(global ulong *out, global const ulong *in, constant ulong *key) {
  ulong w[16], a = key[0], b = key[1], c = key[2], d = key[3], e = key[4], f = key[5], g = key[6], h = key[7];
  for (int i = 0; i < 16; i++) w[i] = in[i * get_global_size(0) + get_global_id(0)];
  for (int round = 0; round < 80; round += 16)
    for (int i = 0; i < 16; i++) {
      ulong t = h + (R(e, 14) ^ R(e, 18) ^ R(e, 41)) + ((e & f) ^ (~e & g)) + key[round + i] + w[i];
      ulong u = (R(a, 28) ^ R(a, 34) ^ R(a, 39)) + ((a & b) ^ (a & c) ^ (b & c)), x = w[(i + 1) & 15], y = w[(i + 14) & 15];
      h = g, g = f, f = e, e = d + t, d = c, c = b, b = a, a = t + u;
      w[i] += (R(x, 1) ^ R(x, 8) ^ x >> 7) + w[(i + 9) & 15] + (R(y, 19) ^ R(y, 61) ^ y >> 6);
    }
  out[get_global_id(0)] = a ^ e;
}
