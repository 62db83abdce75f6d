// LAUNCH: 16 256 256 / 16 4 2 : z1048576 u1065024 u144 =16 =258 : words
kernel void k(global char4 *out, global const char4 *in, global const char4 *filter, int channels, int side) {
  int c = get_global_id(0), x = get_global_id(1), y = get_global_id(2);
  int4 sum = 0;
  for (int j = 0; j < 3; j++)
    for (int i = 0; i < 3; i++) sum += convert_int4(in[((y + j) * side + x + i) * channels + c]) * convert_int4(filter[(j * 3 + i) * channels + c]);
  out[(y * 256 + x) * channels + c] = convert_char4_sat((sum + 128) >> 8);
}
