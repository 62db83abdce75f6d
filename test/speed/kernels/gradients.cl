// LAUNCH: 256 256 / 16 8 : z589824 f4210000 =2050 : floats
kernel void k(global float *out, global const float *in, int pitch) {
  float bins[9] = {0};
  global const float *cell = in + (get_global_id(1) * 8 + 1) * pitch + get_global_id(0) * 8 + 1;
  for (int y = 0; y < 8; y++)
    for (int x = 0; x < 8; x++) {
      float dx = cell[y * pitch + x + 1] - cell[y * pitch + x - 1], dy = cell[(y + 1) * pitch + x] - cell[(y - 1) * pitch + x];
      float at = fabs(dx) * 8, size = sqrt(dx * dx + dy * dy), part = at - (int)at;
      bins[(int)at] += size * (1 - part), bins[(int)at + 1] += size * part;
    }
  for (int i = 0; i < 9; i++) out[(i * 256 + get_global_id(1)) * 256 + get_global_id(0)] = bins[i];
}
