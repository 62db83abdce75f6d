// LAUNCH: 2097152 / 256 : z4194304 u4194304 =16 : words
kernel void k(global ulong *out, global const ulong *in, int rounds) {
  ulong a = in[get_global_id(0)], b = ~a, c = a * 3, d = 7;
  for (int i = 0; i < rounds; i++) {
    a += b, b = rotate(b, 13ul) ^ a, a = rotate(a, 32ul), c += d, d = rotate(d, 16ul) ^ c;
    a += d, d = rotate(d, 21ul) ^ a, c += b, b = rotate(b, 17ul) ^ c, c = rotate(c, 32ul);
  }
  out[get_global_id(0)] = a ^ b ^ c ^ d;
}
