// LAUNCH: 4194304 / 256 : z4194304 u8388608 =10 : words
kernel void k(global uint *out, global const ulong *in, uint base) {
  uint sum = 0;
  for (ulong n = in[get_global_id(0)]; n; n /= 10) sum = sum * base + n % 10;
  out[get_global_id(0)] = sum;
}
