// LAUNCH: 4096 4096 / 32 8 : z16777216 u4194304 u2097152 =4096 : words
kernel void k(global uchar4 *out, global const uchar *luma, global const uchar2 *chroma, int width) {
  int x = get_global_id(0), y = get_global_id(1), c = 298 * (luma[y * width + x] - 16) + 128;
  int2 uv = convert_int2(chroma[y / 2 * (width / 2) + x / 2]) - 128;
  int4 colour = (int4)(c + 409 * uv.y, c - 100 * uv.x - 208 * uv.y, c + 516 * uv.x, 255 << 8);
  out[y * width + x] = convert_uchar4_sat(colour >> 8);
}
