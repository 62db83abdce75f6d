// LAUNCH: 524288 / 16 : z8388608 f8388608 : floats
kernel void k(global float *out, global const float *in) {
  local float a[16 * 16];
  int t = get_local_id(0), base = get_group_id(0) * 256;
  for (int i = 0; i < 16; i++) a[i * 16 + t] = in[base + i * 16 + t] + (i == t ? 16 : 0);
  for (int i = 0; i < 15; i++) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t > i) {
      for (int j = 0; j < i; j++) a[t * 16 + i] -= a[t * 16 + j] * a[j * 16 + i];
      a[t * 16 + i] /= a[i * 16 + i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t > i)
      for (int j = 0; j <= i; j++) a[(i + 1) * 16 + t] -= a[(i + 1) * 16 + j] * a[j * 16 + t];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = 0; i < 16; i++) out[base + i * 16 + t] = a[i * 16 + t];
}
