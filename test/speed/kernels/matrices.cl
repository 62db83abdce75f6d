// LAUNCH: 1048576 / 128 : z16777216 f16777216 f16 : floats
typedef struct { float m[4][4]; } Matrix;
Matrix times(Matrix a, Matrix b) {
  Matrix c = {0};
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++)
      for (int n = 0; n < 4; n++) c.m[i][j] += a.m[i][n] * b.m[n][j];
  return c;
}
kernel void k(global Matrix *out, global const Matrix *in, constant Matrix *view) {
  out[get_global_id(0)] = times(times(*view, in[get_global_id(0)]), in[get_global_id(0) / 2]);
}
