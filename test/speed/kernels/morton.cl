// LAUNCH: 8388608 / 256 : z16777216 f25165824 : words
ulong spread(ulong x) {
  x = (x | x << 32) & 0x1f00000000ffff;
  x = (x | x << 16) & 0x1f0000ff0000ff;
  x = (x | x << 8) & 0x100f00f00f00f00f;
  x = (x | x << 4) & 0x10c30c30c30c30c3;
  return (x | x << 2) & 0x1249249249249249;
}
kernel void k(global ulong *codes, global const float *points) {
  uint3 cell = convert_uint3(vload3(get_global_id(0), points) * 0x1p21f);
  codes[get_global_id(0)] = spread(cell.x) | spread(cell.y) << 1 | spread(cell.z) << 2;
}
