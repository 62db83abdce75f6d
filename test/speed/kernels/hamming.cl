// LAUNCH: 65536 / 128 : z65536 u524288 u8192 =1024 =4 : words
kernel void k(global uint *nearest, global const ulong *queries, global const ulong *known, int count, int words) {
  global const ulong *own = queries + get_global_id(0) * words;
  uint best = UINT_MAX;
  for (int i = 0; i < count; i++) {
    uint bits = 0;
    for (int w = 0; w < words; w++) bits += popcount(own[w] ^ known[i * words + w]);
    best = min(best, bits << 16 | i);
  }
  nearest[get_global_id(0)] = best;
}
