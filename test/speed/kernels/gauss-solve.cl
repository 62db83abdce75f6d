// LAUNCH: 131072 / 64 : z131072 f3932160 =5 : floats
kernel void k(global float *out, global const float *in, int n) {
  float a[6][7], sum = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= n; j++) a[i][j] = in[(i * (n + 1) + j) * get_global_size(0) + get_global_id(0)] + (i == (j + 2) % n && j < n ? 8 : 0);
  for (int c = 0; c < n; c++) {
    int pivot = c;
    for (int i = c + 1; i < n; i++)
      if (fabs(a[i][c]) > fabs(a[pivot][c])) pivot = i;
    for (int j = c; j <= n; j++) { float t = a[c][j]; a[c][j] = a[pivot][j], a[pivot][j] = t; }
    for (int i = 0; i < n; i++)
      if (i != c)
        for (int j = n; j >= c; j--) a[i][j] -= a[i][c] / a[c][c] * a[c][j];
  }
  for (int i = 0; i < n; i++) sum += a[i][n] / a[i][i];
  out[get_global_id(0)] = sum;
}
