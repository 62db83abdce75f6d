// LAUNCH: 262144 / 256 : z262144 u8388608 u256 =128 : words
kernel void k(global uint *out, global const uchar *data, global const uint *table, uint length) {
  global const uchar *p = data + get_global_id(0) * length, *end = p + length;
  uint crc = ~0u;
  while (p != end) crc = table[(crc ^ *p++) & 255] ^ crc >> 8;
  out[get_global_id(0)] = ~crc;
}
