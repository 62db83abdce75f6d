// LAUNCH: 2097152 / 256 : z8388608 u8388608 u4 : words
kernel void k(global uchar16 *out, global const uchar16 *in, constant uchar16 *order) {
  uchar16 x = in[get_global_id(0)];
  out[get_global_id(0)] = shuffle(x, *order) ^ shuffle(*order, x);
}
