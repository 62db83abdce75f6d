// LAUNCH: 1048576 / 256 : z2097152 u2097152 =32 : words
ulong times(ulong a, ulong b) {
  const ulong p = 0xffffffff00000001, inverse = 0x100000001;
  ulong high = mul_hi(a, b), cut = mul_hi(a * b * inverse, p);
  return high < cut ? high - cut + p : high - cut;
}
kernel void k(global ulong *out, global const ulong *in, int n) {
  ulong x = in[get_global_id(0)] >> 1, power = 1;
  for (int i = 0; i < n; i++) power = times(power, x), x = times(x, x);
  out[get_global_id(0)] = power;
}
