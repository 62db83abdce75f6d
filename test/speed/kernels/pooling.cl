// LAUNCH: 4194304 / 256 : z4194304 f16777216 =128 =128 =2 : floats
kernel void k(global float *out, global const float *in, int width, int height, int window) {
  int i = get_global_id(0), across = width / window, down = height / window;
  int x = i % across, y = i / across % down, plane = i / across / down;
  float most = -INFINITY;
  for (int dy = 0; dy < window; dy++)
    for (int dx = 0; dx < window; dx++) most = fmax(most, in[(plane * height + y * window + dy) * width + x * window + dx]);
  out[i] = most;
}
