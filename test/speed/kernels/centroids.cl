// LAUNCH: 262144 / 256 : z262144 f3145728 f384 =12 =32 : words
kernel void k(global int *out, global const float *points, global const float *centres, int dims, int count) {
  float p[16], least = FLT_MAX;
  int nearest = 0;
  for (int d = 0; d < dims; d++) p[d] = rint(16 * points[d * get_global_size(0) + get_global_id(0)]);
  for (int c = 0; c < count; c++) {
    float sum = 0;
    for (int d = 0; d < dims; d++) {
      float gap = p[d] - (c * 7 + d * 3 & 15);
      sum += gap * gap;
    }
    if (sum < least) least = sum, nearest = c;
  }
  out[get_global_id(0)] = nearest;
}
