// LAUNCH: 2048 2048 / 32 8 : z4194304 f4194304 =2048 =2048 =0.05 : floats
kernel void k(global float *out, global const float *in, int cols, int rows, float q0) {
  int x = get_global_id(0), y = get_global_id(1), at = y * cols + x;
  float c = in[at] + 1, n = in[y ? at - cols : at] + 1 - c, s = in[y < rows - 1 ? at + cols : at] + 1 - c;
  float w = in[x ? at - 1 : at] + 1 - c, e = in[x < cols - 1 ? at + 1 : at] + 1 - c;
  float g = (n * n + s * s + w * w + e * e) / (c * c), l = (n + s + w + e) / c;
  float top = 0.5 * g - 1.0 / 16.0 * (l * l), bottom = 1.0 + 0.25 * l, q = top / (bottom * bottom);
  out[at] = clamp(1.0 / (1.0 + (q - q0) / (q0 * (1 + q0))), 0.0, 1.0);
}
