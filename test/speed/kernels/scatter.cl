// LAUNCH: 4194304 / 256 : z65536 u4194304 f4194304 : words
kernel void k(global int *cells, global const uint *where, global const float *mass) {
  uint w = where[get_global_id(0)], x = w & 255, y = w >> 8 & 255;
  int m = mass[get_global_id(0)] * 1024;
  for (int j = 0; j < 4; j++) atomic_add(&cells[((y + j / 2) & 255) * 256 + ((x + j % 2) & 255)], m >> j);
}
