// LAUNCH: 524288 / 256 : z4194304 u8388608 u64 : words
#define R(x, n) rotate(x, 32u - n)
kernel void k(global uint *out, global const uint *in, constant uint *key) {
  uint w[64], s[8], id = get_global_id(0);
  for (int i = 0; i < 16; i++) w[i] = in[id * 16 + i];
  for (int i = 16; i < 64; i++)
    w[i] = w[i - 16] + (R(w[i - 15], 7) ^ R(w[i - 15], 18) ^ w[i - 15] >> 3) + w[i - 7] + (R(w[i - 2], 17) ^ R(w[i - 2], 19) ^ w[i - 2] >> 10);
  for (int i = 0; i < 8; i++) s[i] = key[i];
  for (int i = 0; i < 64; i++) {
    uint t = s[7] + (R(s[4], 6) ^ R(s[4], 11) ^ R(s[4], 25)) + bitselect(s[6], s[5], s[4]) + key[i] + w[i];
    uint u = (R(s[0], 2) ^ R(s[0], 13) ^ R(s[0], 22)) + bitselect(s[0], s[1], s[0] ^ s[2]);
    for (int j = 7; j > 0; j--) s[j] = s[j - 1];
    s[4] += t, s[0] = t + u;
  }
  for (int i = 0; i < 8; i++) out[id * 8 + i] = s[i];
}
