// LAUNCH: 1048576 / 256 : z1048576 f1048576 f4096 =6 : floats
kernel void k(global float *out, global const float *at, global const float *table, int points) {
  float y[10], x = at[get_global_id(0)] * (points - 1);
  global const float *row = table + get_group_id(0) % 256 * 16;
  for (int i = 0; i < points; i++) y[i] = row[i];
  for (int m = 1; m < points; m++)
    for (int i = 0; i < points - m; i++) y[i] = ((x - i) * y[i + 1] - (x - (i + m)) * y[i]) / m;
  out[get_global_id(0)] = y[0] + 10;
}
