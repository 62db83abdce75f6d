// LAUNCH: 1048576 / 128 : z1048576 f3145728 f65536 u65536 : words
kernel void k(global uint *out, global const float *points, global const float *split, global const uint *axes) {
  float p[3];
  for (int i = 0; i < 3; i++) p[i] = points[3 * (get_global_id(0) / 16) + i];
  uint node = 1;
  while (node < 65536) {
    uint axis = axes[node] % 3;
    bool right = p[axis] > split[node];
    p[axis] = right ? p[axis] - split[node] : p[axis] + p[axis];
    node = 2 * node + right;
  }
  out[get_global_id(0)] = node;
}
