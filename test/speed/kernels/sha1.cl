// LAUNCH: 1048576 / 256 : z1048576 u16777216 : words
kernel void k(global uint *out, global const uint *in) {
  uint w[16], a = 0x67452301, b = 0xefcdab89, c = 0x98badcfe, d = 0x10325476, e = 0xc3d2e1f0;
  for (int i = 0; i < 16; i++) w[i] = as_uint(as_uchar4(in[i * get_global_size(0) + get_global_id(0)]).wzyx);
  for (int i = 0; i < 80; i++) {
    if (i >= 16) w[i & 15] = rotate(w[(i + 13) & 15] ^ w[(i + 8) & 15] ^ w[(i + 2) & 15] ^ w[i & 15], 1u);
    uint f = i < 20 ? bitselect(d, c, b) : i >= 40 && i < 60 ? (b & c) | (d & (b | c)) : b ^ c ^ d;
    uint t = rotate(a, 5u) + f + e + w[i & 15] + 0x5a827999 * (i / 20 + 1);
    e = d, d = c, c = rotate(b, 30u), b = a, a = t;
  }
  out[get_global_id(0)] = a ^ b ^ c ^ d ^ e;
}
