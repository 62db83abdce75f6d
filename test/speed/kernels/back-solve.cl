// LAUNCH: 131072 / 128 : z1048576 f1048576 f64 =7 : floats
kernel void k(global float *out, global const float *right, global const float *upper, int n) {
  float x[8];
  for (int i = n - 1; i >= 0; i--) {
    float sum = right[i * get_global_size(0) + get_global_id(0)];
    for (int j = i + 1; j < n; j++) sum -= upper[i * n + j] * x[j];
    x[i] = sum / (upper[i * n + i] + 2);
  }
  for (int i = 0; i < n; i++) out[i * get_global_size(0) + get_global_id(0)] = x[i];
}
