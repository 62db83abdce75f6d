// LAUNCH: 4194304 / 256 : z2097152 u2097200 u16 =32 : words
kernel void k(global short *out, global const short *in, global const short *taps, int count) {
  int i = get_global_id(0), sum = 0;
  for (int t = 0; t < count; t++) sum += in[i + t] * taps[t] >> 6;
  out[i] = convert_short_sat(sum >> 12);
}
