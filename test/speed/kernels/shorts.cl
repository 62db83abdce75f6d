// LAUNCH: 2097152 / 256 : z8388608 u8388608 u8388608 =9000 : words
kernel void k(global short8 *out, global const short8 *a, global const short8 *b, int gain) {
  size_t i = get_global_id(0);
  out[i] = add_sat(mul_hi(a[i], (short8)gain), rhadd(b[i], b[i].s10325476));
}
