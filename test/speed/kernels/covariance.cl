// LAUNCH: 256 256 / 16 16 : z65536 f1048576 f256 =256 =4096 : floats
kernel void k(global float *out, global const float *data, global const float *mean, ulong m, ulong n) {
  size_t a = get_global_id(0), b = get_global_id(1);
  double sum = 0;
  for (size_t i = 0; i < n; i++) sum += (data[i * m + a] - mean[a]) * (data[i * m + b] - mean[b]);
  out[b * m + a] = sum / (n - 1);
}
