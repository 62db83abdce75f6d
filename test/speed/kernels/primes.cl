// LAUNCH: 1048576 / 256 : z1048576 : words
kernel void k(global uint *out) {
  uint n = 2 * get_global_id(0) + 3, d = 3;
  while (d * d <= n && n % d != 0) d += 2;
  out[get_global_id(0)] = d * d > n ? n : d;
}
