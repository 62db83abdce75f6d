// LAUNCH: 4096 2048 / 32 8 : z2097152 u2200000 f25 =4100 : words
kernel void k(global uchar *out, global const uchar *in, constant float *weights, int pitch) {
  int x = get_global_id(0), y = get_global_id(1), sum = 0;
  for (int dy = 0; dy < 5; dy++)
    for (int dx = 0; dx < 5; dx++) sum += in[(y + dy) * pitch + x + dx] * (int)(weights[dy * 5 + dx] * 16);
  out[y * 4096 + x] = convert_uchar_sat(sum >> 8);
}
