// LAUNCH: 524288 / 128 : z13107200 f13107200 : floats
#define N 5
kernel void k(global float *out, global const float *in) {
  size_t i = get_global_id(0), count = get_global_size(0);
  float m[N][N];
  for (int r = 0; r < N; r++)
    for (int c = 0; c < N; c++) m[r][c] = in[(r * N + c) * count + i] + (r == c) * N;
  for (int p = 0; p < N; p++) {
    float scale = 1 / m[p][p];
    m[p][p] = 1;
    for (int c = 0; c < N; c++) m[p][c] *= scale;
    for (int r = 0; r < N; r++) {
      if (r == p) continue;
      float factor = m[r][p];
      m[r][p] = 0;
      for (int c = 0; c < N; c++) m[r][c] -= factor * m[p][c];
    }
  }
  for (int j = 0; j < N * N; j++) out[j * count + i] = m[j / N][j % N];
}
