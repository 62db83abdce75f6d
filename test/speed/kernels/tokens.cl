// LAUNCH: 262144 / 256 : z262144 u4194304 =64 : words
kernel void k(global uint *out, global const uchar *text, int length) {
  global const uchar *p = text + get_global_id(0) * length, *end = p + length;
  uint all = 0;
  while (p < end) {
    uchar word[12];
    int n = 0;
    while (p < end && *p >= 48 && n < 12) word[n++] = *p++ | 32;
    p++;
    uint hash = 0;
    for (int i = n - 1; i >= 0; i--) hash = hash * 31 + word[i];
    all ^= hash;
  }
  out[get_global_id(0)] = all;
}
