// LAUNCH: 2097152 / 256 : z8388608 u8388608 u8388608 =77 : words
kernel void k(global uchar16 *out, global const uchar16 *a, global const uchar16 *b, int alpha) {
  size_t i = get_global_id(0);
  ushort16 mixed = convert_ushort16(a[i]) * (ushort)alpha + convert_ushort16(b[i]) * (ushort)(255 - alpha);
  out[i] = add_sat(convert_uchar16(mixed >> (ushort)8), abs_diff(a[i], b[i]) >> (uchar)2);
}
