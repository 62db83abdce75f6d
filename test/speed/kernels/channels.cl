// LAUNCH: 1024 512 / 16 16 : z1572864 f1572864 =3 =2 : floats
kernel void k(global float *out, global const float *in, int channels, int radius) {
  int x = get_global_id(0), y = get_global_id(1), w = get_global_size(0), h = get_global_size(1);
  float sum[4] = {0};
  for (int dy = -radius; dy <= radius; dy++)
    for (int dx = -radius; dx <= radius; dx++) {
      int at = (clamp(y + dy, 0, h - 1) * w + clamp(x + dx, 0, w - 1)) * channels;
      for (int c = 0; c < channels; c++) sum[c] += in[at + c];
    }
  for (int c = 0; c < channels; c++) out[(y * w + x) * channels + c] = sum[c];
}
