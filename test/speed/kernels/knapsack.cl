// LAUNCH: 131072 / 128 : z131072 u2097152 =16 : words
kernel void k(global uint *out, global const uint *items, int count) {
  uint best[64] = {0};
  for (int i = 0; i < count; i++) {
    uint item = items[i * get_global_size(0) + get_global_id(0)];
    int weight = 1 + (item & 15);
    for (int room = 63; room >= weight; room--) best[room] = max(best[room], best[room - weight] + (item >> 24));
  }
  out[get_global_id(0)] = best[63];
}
