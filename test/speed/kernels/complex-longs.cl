// LAUNCH: 2097152 / 256 : z8388608 u8388608 u8388608 : words
typedef struct { long re, im; } Pair;
kernel void k(global Pair *out, global const Pair *a, global const Pair *b) {
  Pair x = a[get_global_id(0)], y = b[get_global_id(0)];
  out[get_global_id(0)] = (Pair){x.re * y.re - x.im * y.im, x.re * y.im + x.im * y.re};
}
