// LAUNCH: 2048 2048 / 32 8 : z4194304 f4194304 =2048 =2048 : floats
kernel void k(global float *out, global const float *in, int width, int height) {
  size_t x = get_global_id(0), y = get_global_id(1);
  float across = in[y * width + (x + 1) % width] + in[y * width + (x + width - 1) % width];
  float down = in[(y + 1) % height * width + x] + in[(y + height - 1) % height * width + x];
  out[y * width + x] = 0.25f * (across + down);
}
