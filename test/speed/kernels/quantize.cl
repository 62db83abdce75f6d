// LAUNCH: 1048576 / 256 : z2097152 f8388608 =8 : words
kernel void k(global char8 *out, global const float8 *in, int scale) {
  out[get_global_id(0)] = convert_char8_sat_rte((in[get_global_id(0)] - 0.5f) * (scale * 64));
}
