// LAUNCH: 1024 512 / 32 8 : z524288 u150000 u150000 =1088 =32 : words
kernel void k(global uint *out, global const uchar *left, global const uchar *right, int pitch, int range) {
  int at = get_global_id(1) * pitch + get_global_id(0);
  uint best = UINT_MAX, choice = 0;
  for (int d = 0; d < range; d++) {
    uint cost = 0;
    for (int y = 0; y < 3; y++)
      for (int x = 0; x < 3; x++) cost += abs_diff(left[at + y * pitch + x], right[at + y * pitch + x + d]);
    if (cost < best) best = cost, choice = d;
  }
  out[get_global_id(1) * 1024 + get_global_id(0)] = choice;
}
