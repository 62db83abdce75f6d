// LAUNCH: 65536 / 64 : z4194304 u2097152 =128 : words
kernel void k(global uchar *out, global const uchar *in, int length) {
  in += get_global_id(0) * length, out += get_global_id(0) * length * 2;
  for (int i = 0; i < length;) {
    uchar value = in[i] >> 7, run = 1;
    while (++i < length && in[i] >> 7 == value && run < 255) run++;
    *out++ = run, *out++ = value;
  }
}
