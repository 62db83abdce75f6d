// LAUNCH: 1048576 / 256 : z2097152 f33554432 =32 : floats
kernel void k(global float2 *out, global const float *in, int rows) {
  size_t i = get_global_id(0), columns = get_global_size(0);
  float mean = 0, spread = 0;
  for (int row = 0; row < rows; row++) {
    float x = in[row * columns + i], d = x - mean;
    mean += d / (row + 1);
    spread += d * (x - mean);
  }
  out[i] = (float2)(mean, sqrt(spread / rows));
}
