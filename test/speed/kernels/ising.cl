// LAUNCH: 2048 4096 / 32 8 : z2097152 u2097152 u5 =2048 =4096 : words
kernel void k(global char *out, global const char *spins, constant uint *odds, int width, int height) {
  int x = get_global_id(0), y = get_global_id(1), at = y * width + x;
  int up = (spins[(y + 1) % height * width + x] & 1) + (spins[(y + height - 1) % height * width + x] & 1) + (spins[at] & 1);
  up += spins[y * width + (x + (y & 1 ? 1 : width - 1)) % width] & 1;
  uint2 counter = (uint2)(at, 7);
  for (uint round = 0, key = 1; round < 10; round++, key += 0x9e3779b9)
    counter = (uint2)(mul_hi(counter.x, 0xd256d193) ^ key ^ counter.y, counter.x * 0xd256d193);
  out[at] = counter.x < odds[up] ? 1 : -1;
}
