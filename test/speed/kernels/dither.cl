// LAUNCH: 8192 / 64 : z2097152 f8388608 =1024 : words
kernel void k(global uchar *out, global const float *in, int width) {
  int row = get_global_id(0), rows = get_global_size(0);
  float error = 0;
  for (int x = 0; x < width; x++) {
    float wanted = in[x * rows + row] * 16 + error, level = round(wanted);
    error = wanted - level;
    out[x * rows + row] = convert_uchar_sat(level * 16);
  }
}
