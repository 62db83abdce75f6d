// LAUNCH: 65536 / 128 : z8388608 u8388608 =128 : words
kernel void k(global uint *out, global const uint *in, int length) {
  size_t first = get_global_id(0) * length;
  uint sum = 0;
  for (int i = 0; i < length; i++) out[first + i] = sum += in[first + i];
}
