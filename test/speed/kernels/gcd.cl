// LAUNCH: 4194304 / 256 : z4194304 u4194304 u4194304 : words
kernel void k(global uint *out, global const uint *x, global const uint *y) {
  uint a = x[get_global_id(0)], b = y[get_global_id(0)];
  while (b) {
    uint rest = a % b;
    a = b, b = rest;
  }
  out[get_global_id(0)] = a;
}
