// LAUNCH: 262144 / 128 : z1572864 f9437184 : floats
#define N 6
kernel void k(global float *out, global const float *in) {
  size_t id = get_global_id(0), all = get_global_size(0);
  float a[N][N];
  for (int i = 0; i < N; i++)
    for (int j = 0; j <= i; j++) {
      float sum = in[(i * N + j) * all + id] + (i == j ? 8 : 0);
      for (int m = 0; m < j; m++) sum -= a[i][m] * a[j][m];
      a[i][j] = i == j ? sqrt(sum) : sum / a[j][j];
    }
  for (int i = 0; i < N; i++) out[i * all + id] = a[i][i];
}
