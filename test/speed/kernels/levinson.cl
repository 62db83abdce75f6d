// LAUNCH: 131072 / 128 : z131072 f2228224 =12 : floats
kernel void k(global float *out, global const float *lags, int order) {
  float r[17], a[17], old[17];
  for (int i = 0; i <= order; i++) r[i] = lags[i * get_global_size(0) + get_global_id(0)];
  float error = r[0] + 20;
  for (int m = 1; m <= order; m++) {
    float sum = r[m];
    for (int j = 1; j < m; j++) sum -= a[j] * r[m - j];
    float reflection = sum / error;
    for (int j = 1; j < m; j++) old[j] = a[j];
    for (int j = 1; j < m; j++) a[j] = old[j] - reflection * old[m - j];
    a[m] = reflection;
    error *= 1 - reflection * reflection;
  }
  out[get_global_id(0)] = error + a[1];
}
