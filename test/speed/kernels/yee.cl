// LAUNCH: 128 128 128 / 32 4 2 : z6600000 f6600000 =130 =0.5 : floats
#define AT(f, x, y, z, c) f[(((z) * n + (y)) * n + (x)) * 3 + (c)]
kernel void k(global float *e, global const float *h, int n, float c) {
  int x = get_global_id(0) + 1, y = get_global_id(1) + 1, z = get_global_id(2) + 1;
  AT(e, x, y, z, 0) += c * (AT(h, x, y, z, 2) - AT(h, x, y - 1, z, 2) - AT(h, x, y, z, 1) + AT(h, x, y, z - 1, 1));
  AT(e, x, y, z, 1) += c * (AT(h, x, y, z, 0) - AT(h, x, y, z - 1, 0) - AT(h, x, y, z, 2) + AT(h, x - 1, y, z, 2));
  AT(e, x, y, z, 2) += c * (AT(h, x, y, z, 1) - AT(h, x - 1, y, z, 1) - AT(h, x, y, z, 0) + AT(h, x, y - 1, z, 0));
}
