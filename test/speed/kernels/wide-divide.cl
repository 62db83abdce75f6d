// LAUNCH: 1048576 / 256 : z2097152 u2097152 =1000003 : words
kernel void k(global ulong *out, global const ulong *in, uint m) {
  ulong x = in[get_global_id(0)], sum = 0;
  for (int i = 0; i < 8; i++) sum += x % (m + i) + x / 1000000007ul, x = x * 2862933555777941757ul + 1;
  out[get_global_id(0)] = sum;
}
