// LAUNCH: 256 256 / 16 16 : z65536 u1100000 u1100000 =2064 =8 : words
kernel void k(global uint *best, global const uchar *now, global const uchar *before, int width, int side) {
  int x = get_global_id(0) * side, y = get_global_id(1) * side;
  uint least = UINT_MAX;
  for (int move = 0; move < 16; move++) {
    uint sum = 0;
    for (int row = 0; row < side; row++)
      for (int i = 0; i < side; i++)
        sum += abs_diff(now[(y + row) * width + x + i], before[(y + row + move / 4) * width + x + i + move % 4]);
    least = min(least, sum << 4 | move);
  }
  best[get_global_id(1) * get_global_size(0) + get_global_id(0)] = least;
}
