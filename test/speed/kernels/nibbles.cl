// LAUNCH: 131072 / 64 : z131072 u4194304 f256 f1048576 =256 : floats
kernel void k(global float *out, global const uint *packed, global const float *x, global const float *scale, int n) {
  int row = get_global_id(0), rows = get_global_size(0);
  float sum = 0;
  for (int block = 0; block < n / 32; block++) {
    float part = 0;
    for (int i = 0; i < 4; i++) {
      uint word = packed[(block * 4 + i) * rows + row];
      for (int j = 0; j < 8; j++) part += ((int)(word >> 4 * j & 15) - 3) * x[block * 32 + i * 8 + j];
    }
    sum += part * scale[block * rows + row];
  }
  out[row] = sum;
}
