// LAUNCH: 2097152 / 256 : z2097152 u4194304 u65536 =2097143 =5 : words
ulong scramble(ulong x) { x = (x ^ x >> 33) * 0xff51afd7ed558ccd, x = (x ^ x >> 33) * 0xc4ceb9fe1a85ec53; return x ^ x >> 33; }
kernel void k(global uint *out, global const ulong *keys, global const uint *filter, uint bits, int tries) {
  ulong h = scramble(keys[get_global_id(0)]);
  uint found = 0;
  for (int i = 0; i < tries; i++) {
    uint at = ((uint)h + i * (uint)(h >> 32)) % bits;
    found += filter[at / 32] >> at % 32 & 1;
  }
  out[get_global_id(0)] = found;
}
