// LAUNCH: 8388608 / 256 : z6291456 u6291456 =40 : words
typedef struct { uchar r, g, b; } Pixel;
kernel void k(global Pixel *out, global const Pixel *in, int lift) {
  Pixel p = in[get_global_id(0)];
  int gray = (77 * p.r + 150 * p.g + 29 * p.b) >> 8;
  out[get_global_id(0)] = (Pixel){min((p.r + gray) / 2 + lift, 255), (p.g + gray) / 2, max((p.b + gray) / 2 - lift, 0)};
}
