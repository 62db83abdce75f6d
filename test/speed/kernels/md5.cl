// LAUNCH: 2097152 / 256 : z2097152 u64 : words
constant uchar turns[16] = {7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};
kernel void k(global uint *out, constant uint *sines) {
  uint w[16] = {get_global_id(0), 0x80}, a = 0x67452301, b = 0xefcdab89, c = 0x98badcfe, d = 0x10325476;
  w[14] = 32;
  for (int i = 0; i < 64; i++) {
    uint f, g;
    if (i < 16) f = (b & c) | (~b & d), g = i;
    else if (i < 32) f = (d & b) | (~d & c), g = 5 * i + 1;
    else if (i < 48) f = b ^ c ^ d, g = 3 * i + 5;
    else f = c ^ (b | ~d), g = 7 * i;
    f += a + sines[i] + w[g % 16];
    a = d, d = c, c = b, b += rotate(f, (uint)turns[i / 16 * 4 + i % 4]);
  }
  out[get_global_id(0)] = a ^ b ^ c ^ d;
}
