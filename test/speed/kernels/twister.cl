// LAUNCH: 65536 / 128 : z8388608 =128 : words
kernel void k(global uint *out, int count) {
  uint state[19], id = get_global_id(0);
  state[0] = id;
  for (int i = 1; i < 19; i++) state[i] = 1812433253 * (state[i - 1] ^ state[i - 1] >> 30) + i;
  for (int i = 0, at = 0; i < count; i++) {
    int next = at + 1 >= 19 ? at - 18 : at + 1, far = at + 9 >= 19 ? at - 10 : at + 9;
    uint x = (state[at] & 0xfffffffe) | (state[next] & 1);
    state[at] = x = state[far] ^ x >> 1 ^ (x & 1 ? 0x9908b0df : 0), at = next;
    x ^= x >> 12, x ^= x << 7 & 0x9d2c5680, x ^= x << 15 & 0xefc60000;
    out[i * get_global_size(0) + id] = x ^ x >> 18;
  }
}
