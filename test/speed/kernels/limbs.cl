// LAUNCH: 262144 / 256 : z2097152 u2097152 =6 =40 : words
kernel void k(global uint *out, global const uint *in, int limbs, int rounds) {
  uint x[8];
  for (int i = 0; i < limbs; i++) x[i] = in[i * get_global_size(0) + get_global_id(0)];
  for (int r = 0; r < rounds; r++) {
    ulong carry = r;
    for (int i = 0; i < limbs; i++) {
      carry += (ulong)x[i] * 1000000007u;
      x[i] = carry;
      carry >>= 32;
    }
  }
  for (int i = 0; i < limbs; i++) out[i * get_global_size(0) + get_global_id(0)] = x[i];
}
