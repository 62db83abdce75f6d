// LAUNCH: 2097152 / 256 : z2097152 u2097152 =8 : words
#define ROW(n) n * 7 % 64, n * 11 % 64, n * 13 % 64, n * 29 % 64, n * 31 % 64, n * 37 % 64, n * 41 % 64, n * 43 % 64
constant ushort moves[64] = {ROW(1), ROW(2), ROW(3), ROW(5), ROW(7), ROW(9), ROW(11), ROW(13)};
constant uint scores[12] = {1, 3, 3, 5, 9, 100, 2, 4, 4, 6, 10, 200};
kernel void k(global uint *out, global const uint *in, int n) {
  uint x = in[get_global_id(0) / 32], state = 0, sum = get_global_id(0);
  for (int i = 0; i < n; i++, x >>= 4) state = moves[(state + x) & 63], sum += scores[state % 12];
  out[get_global_id(0)] = sum;
}
