// LAUNCH: 512 512 / 32 8 : z262144 f262144 =512 : floats
kernel void k(global float *c, global float *a, int n) {
  int j = get_global_id(0), i = get_global_id(1);
  if (i < n && j < n) {
    c[i * n + j] = 0;
    for (int m = 0; m < n; m++) c[i * n + j] += 1.5f * a[m * n + i] * a[m * n + j];
  }
}
