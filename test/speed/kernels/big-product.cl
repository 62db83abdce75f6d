// LAUNCH: 524288 / 128 : z4194304 u4194304 =4 : words
typedef struct { uint limb[8]; } Big;
Big square(Big a) {
  uint wide[16] = {0};
  for (int i = 0; i < 8; i++) {
    ulong carry = 0;
    for (int j = 0; j < 8; j++) carry += (ulong)a.limb[i] * a.limb[j] + wide[i + j], wide[i + j] = carry, carry >>= 32;
    wide[i + 8] = carry;
  }
  ulong carry = 0;
  for (int i = 0; i < 8; i++) carry += wide[i] + 38ul * wide[i + 8], a.limb[i] = carry, carry >>= 32;
  return a;
}
kernel void k(global Big *out, global const Big *in, int n) {
  Big a = in[get_global_id(0)];
  while (n--) a = square(a);
  out[get_global_id(0)] = a;
}
