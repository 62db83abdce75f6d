// LAUNCH: 262144 / 256 : z8388608 f8388608 z8388608 =32 : floats
kernel void k(global float *x, global const float *right, global float *scratch, int n) {
  size_t i = get_global_id(0), lines = get_global_size(0);
  float c = 0, d = 0;
  for (int j = 0; j < n; j++) {
    float pivot = 1 / (4 + c);
    scratch[j * lines + i] = c = -pivot;
    x[j * lines + i] = d = (right[j * lines + i] + d) * pivot;
  }
  for (int j = n - 2; j >= 0; j--) x[j * lines + i] -= scratch[j * lines + i] * x[(j + 1) * lines + i];
}
