// LAUNCH: 256 256 / 32 8 : z17000000 f17000000 =256 =254 : floats
kernel void k(global float *out, global const float *in, int n, int depth) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x == 0 || y == 0 || x == n - 1 || y == n - 1) return;
  for (int z = 1; z <= depth; z++) {
    int i = (z * n + y) * n + x;
    out[i] = 0.4f * in[i] + 0.1f * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n]);
  }
}
