// LAUNCH: 262144 / 128 : z262144 u4194400 =64 : words
kernel void k(global uint *out, global const uchar *in, int length) {
  global const uchar *p = in + get_global_id(0) * length, *end = p + length;
  long total = 0;
  while (p < end) {
    ulong x = 0;
    uchar byte;
    int shift = 0;
    do byte = *p++, x |= (ulong)(byte & 127) << shift, shift += 7;
    while (byte & 128 && shift < 63);
    total += x >> 1 ^ -(x & 1);
  }
  out[get_global_id(0)] = total ^ total >> 32;
}
