// LAUNCH: 64 64 64 / 32 4 1 : z262144 f139392 f18432 =32 =66 : floats
kernel void k(global float *out, global const float *in, global const float *filter, int channels, int side) {
  int x = get_global_id(0), y = get_global_id(1), f = get_global_id(2);
  float sum = 0;
  for (int c = 0; c < channels; c++)
    for (int j = 0; j < 3; j++)
      for (int i = 0; i < 3; i++) sum += in[(c * side + y + j) * side + x + i] * filter[((f * channels + c) * 3 + j) * 3 + i];
  out[(f * 64 + y) * 64 + x] = max(sum, 0.0f);
}
