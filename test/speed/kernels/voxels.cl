// LAUNCH: 1024 512 / 16 8 : z524288 u65536 =96 : words
kernel void k(global uint *out, global const uchar *grid, int steps) {
  int cell[3] = {1, 2, 3};
  float delta[3] = {1 + get_global_id(0) / 256.0f, 1 + get_global_id(1) / 128.0f, 2}, next[3] = {delta[0], delta[1], delta[2]};
  uint seen = 0;
  for (int i = 0; i < steps; i++) {
    int axis = next[0] < next[1] ? (next[0] < next[2] ? 0 : 2) : (next[1] < next[2] ? 1 : 2);
    next[axis] += delta[axis], cell[axis] = (cell[axis] + 1) & 63;
    seen += grid[(cell[2] * 64 + cell[1]) * 64 + cell[0]];
  }
  out[get_global_id(1) * 1024 + get_global_id(0)] = seen;
}
